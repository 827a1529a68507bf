% Whether the body of an answer-set constraint holds of Facts, which describe one clause.

'$answer_set'(Goal, Facts) :-
    (   Goal = (First, Rest) -> '$answer_set'(First, Facts), '$answer_set'(Rest, Facts)
    ;   Goal = not(Missing) -> \+ '$answer_set'(Missing, Facts)
    ;   Goal =.. [Name, Left, Right], '$comparison'(Name, A, B, Test)
    ->  '$value'(Left, Facts, A), '$value'(Right, Facts, B), call(Test)
    ;   '$fact'(Goal, Facts)
    ).

'$fact'(Goal, [First|Rest]) :- ( Goal = First ; '$fact'(Goal, Rest) ).

'$comparison'(=, A, B, A = B).
'$comparison'(==, A, B, A == B).
'$comparison'('!=', A, B, A \== B).
'$comparison'(<, A, B, A @< B).
'$comparison'(<=, A, B, A @=< B).
'$comparison'(>, A, B, A @> B).
'$comparison'(>=, A, B, A @>= B).

'$value'(Term, Facts, Value) :-
    (   var(Term) -> Value = Term
    ;   Term = '#count'({Inside})
    ->  ( Inside = (Counted : First, Rest) -> Goal = (First, Rest) ; Inside = (Counted : Goal) ),
        findall(Counted, '$answer_set'(Goal, Facts), All), sort(All, Distinct), length(Distinct, Value)
    ;   Term =.. [Sign, _, _], '$fact'(Sign, [+, -, *]) -> Value is Term
    ;   Value = Term
    ).
