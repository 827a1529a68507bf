% The predicates that are written in Prolog. A file may define any of them again, so they rely only
% on built-in ones and on helpers whose names start with a dollar sign.

not(G) :- \+ G.
once(G) :- call(G), !.
ignore(G) :- (call(G) -> true ; true).
forall(C, A) :- \+ (C, \+ A).
_ ^ G :- call(G).
X \= Y :- \+ X = Y.
dif(X, Y) :- (\+ X = Y -> true ; X \== Y, '$unbound').
compare(O, X, Y) :- (X @< Y -> O = (<) ; X == Y -> O = (=) ; O = (>)).
callable(X) :- (atom(X) -> true ; compound(X)).
is_list(L) :- '$is_list'(L).
'$is_list'(L) :- nonvar(L), (L = [_|T] -> '$is_list'(T) ; L == []).

functor(T, N, A) :- nonvar(T), !, T =.. [N|As], '$length'(As, 0, A).
functor(T, N, A) :- '$blanks'(A, As), T =.. [N|As].
arg(N, T, A) :- T =.. [_|As], '$nth'(As, 1, N, A).
atom_length(A, N) :- atom_codes(A, Cs), '$length'(Cs, 0, N).
char_code(A, C) :- atom_codes(A, [C]).
atom_chars(A, Cs) :- nonvar(A), !, atom_codes(A, Ks), '$chars'(Cs, Ks).
atom_chars(A, Cs) :- '$chars'(Cs, Ks), atom_codes(A, Ks).
'$chars'([], []) :- !.
'$chars'([C|Cs], [K|Ks]) :- atom_codes(C, [K]), '$chars'(Cs, Ks).
atom_concat(A, B, C) :- var(C), !, atom_codes(A, As), atom_codes(B, Bs), '$append'(As, Bs, Cs), atom_codes(C, Cs).
atom_concat(A, B, C) :- atom_codes(C, Cs), '$append'(As, Bs, Cs), atom_codes(A, As), atom_codes(B, Bs).

% Numbers
succ(A, B) :- nonvar(A), !, '$natural'(A), (var(B) -> true ; '$natural'(B)), B is A + 1.
succ(A, B) :- '$natural'(B), B > 0, A is B - 1.
'$natural'(N) :- (integer(N), N >= 0 -> true ; var(N) -> '$unbound' ; '$wrong_type').
plus(A, B, C) :- (var(A) -> A is C - B ; var(B) -> B is C - A ; C is A + B).
between(L, H, X) :- nonvar(X), !, X >= L, '$within'(X, H).
between(L, H, X) :- '$between'(L, H, X).
'$between'(L, H, X) :- '$within'(L, H), (X = L ; M is L + 1, '$between'(M, H, X)).
'$within'(X, H) :- ((H == inf ; H == infinite) -> true ; X =< H).

% Constraints, for the calls that leave nothing to delay
A #= B :- (var(A) -> A is B ; var(B) -> B is A ; '$solve'(A, B)).
'$solve'(A, B) :- ground(A), !, V is A, '$equal'(B, V).
'$solve'(A, B) :- V is B, '$equal'(A, V).
'$equal'(E, V) :- var(E), !, E = V.
'$equal'(A + B, V) :- !, (ground(A) -> W is V - A, '$equal'(B, W) ; W is V - B, '$equal'(A, W)).
'$equal'(A - B, V) :- !, (ground(A) -> W is A - V, '$equal'(B, W) ; W is V + B, '$equal'(A, W)).
'$equal'(E, V) :- E =:= V.
A #\= B :- A =\= B.
A #< B :- A < B.
A #> B :- A > B.
A #=< B :- A =< B.
A #>= B :- A >= B.

% Lists
append([], L, L).
append([H|T], L, [H|R]) :- '$append'(T, L, R).
'$append'([], L, L).
'$append'([H|T], L, [H|R]) :- '$append'(T, L, R).
append(Ls, L) :- '$join'(Ls, L).
'$join'([], []).
'$join'([L|Ls], A) :- '$append'(L, R, A), '$join'(Ls, R).
member(X, L) :- '$member'(X, L).
'$member'(X, [X|_]).
'$member'(X, [_|T]) :- '$member'(X, T).
memberchk(X, L) :- '$member'(X, L), !.
length(L, N) :- (integer(N) -> N >= 0, '$blanks'(N, L) ; var(N) -> '$length'(L, 0, N) ; '$wrong_type').
'$length'([], N, N).
'$length'([_|T], A, N) :- B is A + 1, '$length'(T, B, N).
'$blanks'(N, L) :- (N =:= 0 -> L = [] ; L = [_|T], M is N - 1, '$blanks'(M, T)).
last(L, X) :- '$append'(_, [X], L).
reverse(L, R) :- '$reverse'(L, [], R).
'$reverse'([], R, R).
'$reverse'([H|T], A, R) :- '$reverse'(T, [H|A], R).
nth0(N, L, X) :- '$nth'(L, 0, N, X).
nth1(N, L, X) :- '$nth'(L, 1, N, X).
'$nth'([H|T], I, N, X) :- (I == N -> X = H ; N = I, X = H ; J is I + 1, '$nth'(T, J, N, X)).
nextto(X, Y, L) :- '$append'(_, [X,Y|_], L).
select(X, L, R) :- '$select'(X, L, R).
selectchk(X, L, R) :- '$select'(X, L, R), !.
'$select'(X, [X|T], T).
'$select'(X, [H|T], [H|R]) :- '$select'(X, T, R).
permutation(L, P) :- '$same_length'(L, P), '$permutation'(L, P).
'$permutation'([], []).
'$permutation'(L, [H|T]) :- '$select'(H, L, R), '$permutation'(R, T).
same_length(A, B) :- '$same_length'(A, B).
'$same_length'([], []).
'$same_length'([_|A], [_|B]) :- '$same_length'(A, B).
numlist(L, H, Ns) :- L =< H, findall(N, '$between'(L, H, N), Ns).
sum_list(L, S) :- '$fold'(L, +, 0, S).
sumlist(L, S) :- '$fold'(L, +, 0, S).
max_list([H|T], M) :- '$fold'(T, max, H, M).
min_list([H|T], M) :- '$fold'(T, min, H, M).
'$fold'([], _, R, R).
'$fold'([H|T], F, A, R) :- E =.. [F, A, H], B is E, '$fold'(T, F, B, R).
delete(L, X, R) :- '$filter'(L, =(X), false, R).
include(G, L, R) :- '$filter'(L, G, true, R).
exclude(G, L, R) :- '$filter'(L, G, false, R).
subtract(A, B, R) :- '$filter'(A, '$in'(B), false, R).
intersection(A, B, R) :- '$filter'(A, '$in'(B), true, R).
union(A, B, R) :- '$filter'(A, '$in'(B), false, D), '$append'(D, B, R).
subset(A, B) :- '$filter'(A, '$in'(B), false, []).
'$in'(L, X) :- '$member'(X, L).
'$filter'([], _, _, []).
'$filter'([H|T], G, Keep, R) :-
    (\+ call(G, H) -> Holds = false ; Holds = true),
    (Holds == Keep -> R = [H|S] ; R = S),
    '$filter'(T, G, Keep, S).
list_to_set([], []).
list_to_set([H|T], [H|R]) :- '$filter'(T, ==(H), false, U), list_to_set(U, R).
flatten(L, F) :- '$flatten'(L, [], G), F = G.
'$flatten'(X, R, F) :-
    (var(X) -> F = [X|R] ; X == [] -> F = R ; X = [H|T] -> '$flatten'(T, R, G), '$flatten'(H, G, F) ; F = [X|R]).
maplist(_, []).
maplist(G, [A|As]) :- call(G, A), maplist(G, As).
maplist(_, [], []).
maplist(G, [A|As], [B|Bs]) :- call(G, A, B), maplist(G, As, Bs).
maplist(_, [], [], []).
maplist(G, [A|As], [B|Bs], [C|Cs]) :- call(G, A, B, C), maplist(G, As, Bs, Cs).
foldl(_, [], R, R).
foldl(G, [H|T], A, R) :- call(G, H, A, B), foldl(G, T, B, R).

% Sorting and collecting
msort(L, S) :- '$sort'(L, S).
sort(L, S) :- '$sort'(L, M), '$distinct'(M, S).
'$distinct'([], []).
'$distinct'([H|T], R) :- (T = [N|_], N == H -> R = S ; R = [H|S]), '$distinct'(T, S).
keysort(L, S) :- '$keysort'(L, S).
'$keysort'(L, S) :- '$numbered'(L, 0, N), '$sort'(N, M), '$unnumbered'(M, S).
'$numbered'([], _, []).
'$numbered'([K-V|T], I, [k(K,I,V)|R]) :- J is I + 1, '$numbered'(T, J, R).
'$unnumbered'([], []).
'$unnumbered'([k(K,_,V)|T], [K-V|R]) :- '$unnumbered'(T, R).
setof(T, G, S) :- '$bagof'(T, G, B), '$sort'(B, M), '$distinct'(M, S).
bagof(T, G, B) :- '$bagof'(T, G, B).
'$bagof'(T, G, B) :-
    '$quantified'(G, T, Q, Goal), term_variables(Q, Bound), term_variables(Bound-Goal, All),
    '$append'(Bound, Free, All), findall(Free-T, Goal, Pairs), '$keysort'(Pairs, Sorted),
    '$group'(Sorted, Free, B).
'$quantified'(G, T, Q, Goal) :- (nonvar(G), G = V^H -> '$quantified'(H, V-T, Q, Goal) ; Q = T, Goal = G).
'$group'([K-V|T], Key, B) :- '$run'(T, K, Vs, Rest), (Key = K, B = [V|Vs] ; '$group'(Rest, Key, B)).
'$run'(L, K, Vs, Rest) :- (L = [K-V|T] -> Vs = [V|Ws], '$run'(T, K, Ws, Rest) ; Vs = [], Rest = L).
aggregate_all(Spec, G, R) :-
    ( Spec == count -> findall(x, G, L), '$length'(L, 0, R)
    ; Spec = sum(E) -> findall(E, G, L), '$fold'(L, +, 0, R)
    ; Spec = max(E) -> findall(E, G, [H|T]), '$fold'([H|T], max, H, R)
    ; Spec = min(E) -> findall(E, G, [H|T]), '$fold'([H|T], min, H, R)
    ; Spec = bag(E) -> findall(E, G, R)
    ; Spec = set(E) -> findall(E, G, L), '$sort'(L, M), '$distinct'(M, R)
    ; '$wrong_type'
    ).

% Output is dropped.
nl.
write(_).
writeln(_).
print(_).
format(_).
format(_, _).
