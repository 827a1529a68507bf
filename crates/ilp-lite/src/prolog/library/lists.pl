% Lists, and higher-order calls over them.

is_list(L) :- nonvar(L), (L = [_|T] -> is_list(T) ; L == []).
append([], L, L).
append([H|T], L, [H|R]) :- append(T, L, R).
append([], []).
append([L|Ls], A) :- append(L, R, A), append(Ls, R).
prefix(P, L) :- append(P, _, L).
member(X, [X|_]).
member(X, [_|T]) :- member(X, T).
memberchk(X, L) :- member(X, L), !.
length(L, N) :- (integer(N) -> N >= 0, '$blanks'(N, L) ; var(N) -> '$length'(L, 0, N) ; type_error(integer, N)).
'$length'([], N, N).
'$length'([_|T], A, N) :- B is A + 1, '$length'(T, B, N).
'$blanks'(N, L) :- (N =:= 0 -> L = [] ; L = [_|T], M is N - 1, '$blanks'(M, T)).
proper_length(L, N) :- is_list(L), length(L, N).
same_length([], []).
same_length([_|A], [_|B]) :- same_length(A, B).
last(L, X) :- append(_, [X], L).
reverse(L, R) :- '$reverse'(L, [], R).
'$reverse'([], R, R).
'$reverse'([H|T], A, R) :- '$reverse'(T, [H|A], R).
nth0(N, L, X) :- '$index'(N), '$nth'(L, 0, N, X).
nth1(N, L, X) :- '$index'(N), '$nth'(L, 1, N, X).
'$index'(N) :- (var(N) -> true ; '$natural'(N)).
'$nth'([H|T], I, N, X) :- (I == N -> X = H ; N = I, X = H ; J is I + 1, '$nth'(T, J, N, X)).
nth0(N, L, X, R) :- '$index'(N), '$nth'(L, 0, N, X, R).
nth1(N, L, X, R) :- '$index'(N), '$nth'(L, 1, N, X, R).
'$nth'([H|T], I, N, X, R) :- (I == N -> X = H, R = T ; N = I, X = H, R = T ; R = [H|S], J is I + 1, '$nth'(T, J, N, X, S)).
nextto(X, Y, L) :- append(_, [X,Y|_], L).
select(X, [X|T], T).
select(X, [H|T], [H|R]) :- select(X, T, R).
select(X, [X|T], Y, [Y|T]).
select(X, [H|T], Y, [H|R]) :- select(X, T, Y, R).
selectchk(X, L, R) :- select(X, L, R), !.
selectchk(X, L, Y, R) :- select(X, L, Y, R), !.
permutation(L, P) :- same_length(L, P), '$permutation'(L, P).
'$permutation'([], []).
'$permutation'(L, [H|T]) :- select(H, L, R), '$permutation'(R, T).
flatten(L, F) :- '$flatten'(L, [], G), F = G.
'$flatten'(X, R, F) :-
    (var(X) -> F = [X|R] ; X == [] -> F = R ; X = [H|T] -> '$flatten'(T, R, G), '$flatten'(H, G, F) ; F = [X|R]).
clumped([], []).
clumped([H|T], [H-N|R]) :- '$clump'(T, H, 1, N, Rest), clumped(Rest, R).
'$clump'(L, H, A, N, Rest) :- (L = [X|T], X == H -> B is A + 1, '$clump'(T, H, B, N, Rest) ; N = A, Rest = L).

% Lists of numbers, and extremes
numlist(L, H, Ns) :- L =< H, findall(N, between(L, H, N), Ns).
sum_list(L, S) :- '$fold'(L, +, 0, S).
sumlist(L, S) :- '$fold'(L, +, 0, S).
max_list([H|T], M) :- '$fold'(T, max, H, M).
min_list([H|T], M) :- '$fold'(T, min, H, M).
'$fold'([], _, R, R).
'$fold'([H|T], F, A, R) :- E =.. [F, A, H], B is E, '$fold'(T, F, B, R).
max_member(M, L) :- max_member(@=<, M, L).
min_member(M, L) :- min_member(@=<, M, L).
max_member(Below, M, [H|T]) :- foldl('$higher'(Below), T, H, M).
min_member(Below, M, [H|T]) :- foldl('$lower'(Below), T, H, M).
'$higher'(Below, X, A, B) :- (call(Below, X, A) -> B = A ; B = X).
'$lower'(Below, X, A, B) :- (call(Below, A, X) -> B = A ; B = X).

% Lists as sets
delete(L, X, R) :- include(\=(X), L, R).
subtract(A, B, R) :- exclude('$in'(B), A, R).
intersection(A, B, R) :- include('$in'(B), A, R).
union(A, B, R) :- subtract(A, B, D), append(D, B, R).
subset(A, B) :- maplist('$in'(B), A).
'$in'(L, X) :- member(X, L), !.
list_to_set([], []).
list_to_set([H|T], [H|R]) :- exclude(==(H), T, U), list_to_set(U, R).
is_set(L) :- is_list(L), sort(L, S), same_length(L, S).

% Higher-order calls
include(_, [], []).
include(G, [H|T], R) :- (call(G, H) -> R = [H|S] ; R = S), include(G, T, S).
exclude(_, [], []).
exclude(G, [H|T], R) :- (call(G, H) -> R = S ; R = [H|S]), exclude(G, T, S).
partition(_, [], [], []).
partition(G, [H|T], I, E) :- (call(G, H) -> I = [H|J], E = F ; I = J, E = [H|F]), partition(G, T, J, F).
convlist(_, [], []).
convlist(G, [H|T], R) :- (call(G, H, X) -> R = [X|S] ; R = S), convlist(G, T, S).
maplist(_, []).
maplist(G, [A|As]) :- call(G, A), maplist(G, As).
maplist(_, [], []).
maplist(G, [A|As], [B|Bs]) :- call(G, A, B), maplist(G, As, Bs).
maplist(_, [], [], []).
maplist(G, [A|As], [B|Bs], [C|Cs]) :- call(G, A, B, C), maplist(G, As, Bs, Cs).
maplist(_, [], [], [], []).
maplist(G, [A|As], [B|Bs], [C|Cs], [D|Ds]) :- call(G, A, B, C, D), maplist(G, As, Bs, Cs, Ds).
foldl(_, [], R, R).
foldl(G, [H|T], A, R) :- call(G, H, A, B), foldl(G, T, B, R).
foldl(_, [], [], R, R).
foldl(G, [X|Xs], [Y|Ys], A, R) :- call(G, X, Y, A, B), foldl(G, Xs, Ys, B, R).

