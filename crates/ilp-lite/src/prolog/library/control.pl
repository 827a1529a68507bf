% Control, errors, terms, numbers and the database. A file may define any predicate of the library
% again. The names of helpers start with a dollar sign.

not(G) :- \+ G.
once(G) :- call(G), !.
ignore(G) :- (call(G) -> true ; true).
forall(C, A) :- \+ (C, \+ A).
_ ^ G :- call(G).
_ : G :- call(G).
time(G) :- call(G).
apply(G, As) :- C =.. [call, G|As], call(C).
repeat.
repeat :- repeat.
catch(G, Ball, Recovery) :- '$catch'(G, Ball, Recovery).
assertion(G) :- (\+ G -> throw(error(assertion_failed(G), _)) ; true).

% Lambdas: Parameters>>Body, or Shared/Parameters>>Body. Other variables are renamed in each call.
>>(P, B) :- '$lambda'(P, B, []).
>>(P, B, A1) :- '$lambda'(P, B, [A1]).
>>(P, B, A1, A2) :- '$lambda'(P, B, [A1,A2]).
>>(P, B, A1, A2, A3) :- '$lambda'(P, B, [A1,A2,A3]).
>>(P, B, A1, A2, A3, A4) :- '$lambda'(P, B, [A1,A2,A3,A4]).
>>(P, B, A1, A2, A3, A4, A5) :- '$lambda'(P, B, [A1,A2,A3,A4,A5]).
'$lambda'(P, B, As) :-
    (nonvar(P), P = Shared/_ -> copy_term(P-B, Shared/Ps-Body) ; copy_term(P-B, Ps-Body)),
    '$pass'(Ps, As, Extra), apply(Body, Extra).
'$pass'(Ps, As, Extra) :- (Ps = [P|Qs], As = [A|Bs] -> P = A, '$pass'(Qs, Bs, Extra) ; Extra = As).

% Errors
type_error(Type, X) :- throw(error(type_error(Type, X), _)).
domain_error(Domain, X) :- throw(error(domain_error(Domain, X), _)).
existence_error(Kind, X) :- throw(error(existence_error(Kind, X), _)).
instantiation_error(_) :- throw(error(instantiation_error, _)).
'$expected'(Type, X) :- (var(X) -> instantiation_error(X) ; type_error(Type, X)).
must_be(Type, X) :- (is_of_type(Type, X) -> true ; '$expected'(Type, X)).
is_of_type(list, X) :- !, is_list(X).
is_of_type(list(Type), X) :- !, is_list(X), maplist(is_of_type(Type), X).
is_of_type(nonneg, X) :- !, integer(X), X >= 0.
is_of_type(positive_integer, X) :- !, integer(X), X > 0.
is_of_type(boolean, X) :- !, (X == true -> true ; X == false).
is_of_type(between(L, H), X) :- !, number(X), X >= L, X =< H.
is_of_type(oneof(L), X) :- !, nonvar(X), memberchk(X, L).
is_of_type(any, _) :- !.
is_of_type(Type, X) :- call(Type, X).

% Terms
X \= Y :- \+ X = Y.
X \=@= Y :- \+ X =@= Y.
dif(X, Y) :- (\+ X = Y -> true ; X \== Y, '$delay').
compare(O, X, Y) :- (X @< Y -> O = (<) ; X == Y -> O = (=) ; O = (>)).
callable(X) :- (atom(X) -> true ; compound(X)).
functor(T, N, A) :- nonvar(T), !, T =.. [N|As], '$length'(As, 0, A).
functor(T, N, A) :- '$blanks'(A, As), T =.. [N|As].
arg(N, T, A) :- (compound(T) -> T =.. [_|As], '$nth'(As, 1, N, A) ; '$expected'(compound, T)).
compound_name_arguments(T, N, As) :- T =.. [N|As].
compound_name_arity(T, N, A) :- functor(T, N, A).
subsumes_term(General, T) :- \+ \+ (term_variables(T, Vs), General = T, term_variables(Vs, Ws), Vs == Ws).
sub_term(T, T).
sub_term(S, T) :- compound(T), arg(_, T, A), sub_term(S, A).
numbervars(T, From, To) :- term_variables(T, Vs), foldl('$number_variable', Vs, From, To).
'$number_variable'('$VAR'(N), N, M) :- M is N + 1.
unify_with_occurs_check(X, Y) :-
    ( var(X) -> (X == Y -> true ; term_variables(Y, Vs), \+ (member(V, Vs), V == X), X = Y)
    ; var(Y) -> unify_with_occurs_check(Y, X)
    ; X =.. [F|Xs], Y =.. [F|Ys], maplist(unify_with_occurs_check, Xs, Ys)
    ).

% Numbers
succ(A, B) :- nonvar(A), !, '$natural'(A), (var(B) -> true ; '$natural'(B)), B is A + 1.
succ(A, B) :- '$natural'(B), B > 0, A is B - 1.
'$natural'(N) :- (integer(N) -> (N >= 0 -> true ; type_error(not_less_than_zero, N)) ; '$expected'(integer, N)).
plus(A, B, C) :- (var(A) -> A is C - B ; var(B) -> B is C - A ; C is A + B).
abs(X, Y) :- Y is abs(X).
truncate(X, Y) :- Y is truncate(X).
round(X, Y) :- Y is round(X).
sign(X, Y) :- Y is sign(X).
divmod(A, B, Q, R) :- Q is A div B, R is A mod B.
between(L, H, X) :- integer(X), !, X >= L, '$within'(X, H).
between(L, H, X) :- (nonvar(X) -> type_error(integer, X) ; integer(L) -> '$between'(L, H, X) ; '$expected'(integer, L)).
'$between'(L, H, X) :- '$within'(L, H), (X = L ; M is L + 1, '$between'(M, H, X)).
'$within'(X, H) :- (integer(H) -> X =< H ; (H == inf ; H == infinite) -> true ; '$expected'(integer, H)).

% Constraints, for the calls that leave nothing to delay
A #= B :- (var(A), ground(B) -> A is B ; ground(A) -> V is A, '$equal'(B, V) ; '$known'(B), V is B, '$equal'(A, V)).
'$equal'(E, V) :- var(E), !, E = V.
'$equal'(A + B, V) :- !, (ground(A) -> W is V - A, '$equal'(B, W) ; '$known'(B), W is V - B, '$equal'(A, W)).
'$equal'(A - B, V) :- !, (ground(A) -> W is A - V, '$equal'(B, W) ; '$known'(B), W is V + B, '$equal'(A, W)).
'$equal'(E, V) :- '$known'(E), E =:= V.
'$known'(E) :- (ground(E) -> true ; '$delay').
A #\= B :- '$known'(A-B), A =\= B.
A #< B :- '$known'(A-B), A < B.
A #> B :- '$known'(A-B), A > B.
A #=< B :- '$known'(A-B), A =< B.
A #>= B :- '$known'(A-B), A >= B.

% The database
clause(Head, Body) :- '$plain'(Head, H), '$clauses'(H, Cs), member(clause(_, H, Body), Cs).
retract(Clause) :-
    '$plain'(Clause, C), (nonvar(C), C = (Head :- Body) -> '$plain'(Head, H) ; H = C, Body = true),
    '$property'(H, _), '$make_changeable'(H), '$clauses'(H, Cs), member(clause(N, H, Body), Cs), '$erase'(H, N).
retractall(Head) :- '$make_changeable'(Head), (retract((Head :- _)), fail ; true).
'$plain'(T, P) :- (nonvar(T), T = _:U -> '$plain'(U, P) ; P = T).
current_predicate(I) :- '$plain'(I, Name/A), '$plain'(Name, N), '$predicates'(N, Is), member(N/A, Is).
current_predicate(N, Head) :- '$plain'(Head, H), (nonvar(H) -> functor(H, N, A) ; true), current_predicate(N/A), functor(H, N, A).
predicate_property(H, P) :- '$property'(H, Kind), (P = Kind ; P = defined ; P = visible).
predicate_property(H, number_of_clauses(N)) :-
    '$plain'(H, G), '$property'(G, Kind), Kind \== built_in,
    functor(G, F, A), functor(Any, F, A), '$clauses'(Any, Cs), length(Cs, N).
:- dynamic '$global'/2, '$flag'/2.
nb_setval(Key, V) :- retractall('$global'(Key, _)), assertz('$global'(Key, V)).
nb_getval(Key, V) :- ('$global'(Key, W) -> V = W ; existence_error(variable, Key)).
nb_current(Key, V) :- '$global'(Key, V).
flag(Key, Old, New) :-
    ('$flag'(Key, V) -> Old = V ; Old = 0), (atom(New) -> W = New ; W is New),
    retractall('$flag'(Key, _)), assertz('$flag'(Key, W)).
gensym(Base, A) :- flag('$gensym'(Base), N, N + 1), M is N + 1, atom_concat(Base, M, A).

% What conditional compilation asks about
current_prolog_flag(dialect, swi).
current_prolog_flag(version, 90000).
current_prolog_flag(version_data, swi(9, 0, 0, [])).
current_prolog_flag(bounded, true).
current_prolog_flag(max_integer, M) :- M is max_integer.
current_prolog_flag(min_integer, M) :- M is min_integer.
exists_source(library(L)) :- memberchk(L, [aggregate, apply, assoc, error, lists, ordsets, pairs, strings, tabling, yall]).

