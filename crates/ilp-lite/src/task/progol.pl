% CProgol's own predicates, for files that call them and do not define them.

% As a type, it lists evenly spaced values, so that results repeat.
uniform(X, Low, High) :-
    (   var(X)
    ->  between(0, 499, N), X is Low + (High - Low) * (N + 0.5) / 500
    ;   number(X), Low =< X, X =< High
    ).
element(X, [First|Rest]) :- ( X = First ; element(X, Rest) ).
in(X, Goals) :- nonvar(Goals), ( Goals = (First, Rest) -> ( X = First ; in(X, Rest) ) ; X = Goals ).
