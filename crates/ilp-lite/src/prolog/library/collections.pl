% Sorting, collecting answers, pairs, ordered sets and association lists.

sort(L, S) :- sort(0, @<, L, S).
msort(L, S) :- sort(0, @=<, L, S).
keysort(L, S) :- sort(1, @=<, L, S).
predsort(P, L, S) :-
    ( L = [_,_|_] -> length(L, N), Half is N // 2, length(A, Half), append(A, B, L),
      predsort(P, A, As), predsort(P, B, Bs), '$merge'(As, Bs, P, S)
    ; S = L
    ).
'$merge'([A|As], [B|Bs], P, S) :- !,
    once(call(P, O, A, B)),
    ( O == (<) -> S = [A|R], '$merge'(As, [B|Bs], P, R)
    ; O == (>) -> S = [B|R], '$merge'([A|As], Bs, P, R)
    ; O == (=), '$merge'([A|As], Bs, P, S)
    ).
'$merge'(As, Bs, _, S) :- append(As, Bs, S).

findall(T, G, L, Tail) :- findall(T, G, Found), append(Found, Tail, L).
setof(T, G, S) :- bagof(T, G, B), sort(B, S).
bagof(T, G, B) :-
    '$quantified'(G, T, Q, Goal), term_variables(Q, Bound), term_variables(Bound-Goal, All),
    append(Bound, Free, All), findall(Free-T, Goal, Pairs), keysort(Pairs, Sorted),
    '$group'(Sorted, Free, B).
'$quantified'(G, T, Q, Goal) :- (nonvar(G), G = V^H -> '$quantified'(H, V-T, Q, Goal) ; Q = T, Goal = G).
'$group'([K-V|T], Key, B) :- '$run'(T, K, Vs, Rest), (Key = K, B = [V|Vs] ; '$group'(Rest, Key, B)).
'$run'(L, K, Vs, Rest) :- (L = [J-V|T], J =@= K -> J = K, Vs = [V|Ws], '$run'(T, K, Ws, Rest) ; Vs = [], Rest = L).
aggregate_all(Spec, G, R) :- '$aggregated'(Spec, T), findall(T, G, L), '$aggregate'(Spec, L, R).
aggregate(Spec, G, R) :- '$aggregated'(Spec, T), bagof(T, G, L), '$aggregate'(Spec, L, R).
'$aggregated'(Spec, T) :-
    ( Spec == count -> T = x
    ; nonvar(Spec), memberchk(Spec-T, [sum(E)-E, max(E)-E, min(E)-E, bag(E)-E, set(E)-E, max(E,W)-(E-W), min(E,W)-(E-W)]) -> true
    ; '$expected'(aggregate_template, Spec)
    ).
'$aggregate'(count, L, N) :- length(L, N).
'$aggregate'(sum(_), L, S) :- sum_list(L, S).
'$aggregate'(max(_), [H|T], M) :- '$fold'([H|T], max, H, M).
'$aggregate'(min(_), [H|T], M) :- '$fold'([H|T], min, H, M).
'$aggregate'(bag(_), L, L).
'$aggregate'(set(_), L, S) :- sort(L, S).
'$aggregate'(max(_,_), L, max(M,W)) :- max_member('$not_above', E-W, L), M is E.
'$aggregate'(min(_,_), L, min(M,W)) :- min_member('$not_above', E-W, L), M is E.
'$not_above'(A-_, B-_) :- A =< B.

pairs_keys_values([], [], []).
pairs_keys_values([K-V|T], [K|Ks], [V|Vs]) :- pairs_keys_values(T, Ks, Vs).
pairs_keys(Ps, Ks) :- pairs_keys_values(Ps, Ks, _).
pairs_values(Ps, Vs) :- pairs_keys_values(Ps, _, Vs).
transpose_pairs(Ps, Ts) :- pairs_keys_values(Ps, Ks, Vs), pairs_keys_values(Qs, Vs, Ks), keysort(Qs, Ts).
map_list_to_pairs(G, L, Ps) :- maplist(G, L, Ks), pairs_keys_values(Ps, Ks, L).
group_pairs_by_key([], []).
group_pairs_by_key([K-V|T], [K-[V|Vs]|R]) :- '$run'(T, K, Vs, Rest), group_pairs_by_key(Rest, R).

list_to_ord_set(L, S) :- sort(L, S).
is_ordset(L) :- is_list(L), sort(L, S), S == L.
ord_empty([]).
ord_memberchk(X, S) :- member(Y, S), Y == X, !.
'$among'(S, X) :- ord_memberchk(X, S).
ord_union(A, B, S) :- append(A, B, L), sort(L, S).
ord_union(Sets, S) :- append(Sets, L), sort(L, S).
ord_subtract(A, B, S) :- exclude('$among'(B), A, S).
ord_intersection(A, B, S) :- include('$among'(B), A, S).
ord_intersect(A, B) :- \+ ord_disjoint(A, B).
ord_disjoint(A, B) :- ord_intersection(A, B, []).
ord_subset(A, B) :- maplist('$among'(B), A).
ord_add_element(A, X, S) :- sort([X|A], S).
ord_del_element(A, X, S) :- exclude(==(X), A, S).

% An association list is an AA tree: t, or t(Key, Value, Level, Left, Right).
empty_assoc(t).
get_assoc(Key, t(K,V,_,L,R), Value) :-
    (Key == K -> Value = V ; Key @< K -> get_assoc(Key, L, Value) ; get_assoc(Key, R, Value)).
put_assoc(Key, t, Value, t(Key,Value,1,t,t)).
put_assoc(Key, t(K,V,N,L,R), Value, Tree) :-
    ( Key == K -> T = t(K,Value,N,L,R)
    ; Key @< K -> put_assoc(Key, L, Value, M), T = t(K,V,N,M,R)
    ; put_assoc(Key, R, Value, S), T = t(K,V,N,L,S)
    ),
    '$skew'(T, U), '$split'(U, Tree).
'$skew'(T, U) :- (T = t(K,V,N,t(J,W,N,A,B),R) -> U = t(J,W,N,A,t(K,V,N,B,R)) ; U = T).
'$split'(T, U) :- (T = t(K,V,N,A,t(J,W,N,B,C)), C = t(_,_,N,_,_) -> M is N + 1, U = t(J,W,M,t(K,V,N,A,B),C) ; U = T).
list_to_assoc(Ps, Tree) :- foldl('$put_pair', Ps, t, Tree).
'$put_pair'(K-V, T, U) :- put_assoc(K, T, V, U).
assoc_to_list(Tree, Ps) :- '$in_order'(Tree, Ps, []).
'$in_order'(t, Ps, Ps).
'$in_order'(t(K,V,_,L,R), Ps, Rest) :- '$in_order'(L, Ps, [K-V|Qs]), '$in_order'(R, Qs, Rest).
assoc_to_keys(Tree, Ks) :- assoc_to_list(Tree, Ps), pairs_keys(Ps, Ks).
assoc_to_values(Tree, Vs) :- assoc_to_list(Tree, Ps), pairs_values(Ps, Vs).
gen_assoc(K, Tree, V) :- assoc_to_list(Tree, Ps), member(K-V, Ps).

