% Grammar rules.

phrase(Body, List) :- phrase(Body, List, []).
phrase(Body, List, Rest) :-
    (var(Body) -> instantiation_error(Body) ; true), '$grammar'(Body, S0, S, Goal), S0 = List, S = Rest, call(Goal).
dcg_translate_rule(Rule, Clause) :- '$grammar_rule'(Rule, Clause).

'$grammar_rule'((Left --> Right), (Head :- Body)) :-
    ( nonvar(Left), Left = (Name, Pushback)
    -> '$grammar'(Right, S0, S1, First), '$grammar'(Pushback, S, S1, Then), Body = (First, Then)
    ; Name = Left, '$grammar'(Right, S0, S, Body)
    ),
    '$nonterminal'(Name, S0, S, Head).

% The goal by which a body takes the list S0 to S.
'$grammar'(V, S0, S, phrase(V, S0, S)) :- var(V), !.
'$grammar'((A, B), S0, S, (G, H)) :- !, '$grammar'(A, S0, S1, G), '$grammar'(B, S1, S, H).
'$grammar'((A ; B), S0, S, (G ; H)) :- !, '$grammar'(A, S0, S, G), '$grammar'(B, S0, S, H).
'$grammar'((A -> B), S0, S, (G -> H)) :- !, '$grammar'(A, S0, S1, G), '$grammar'(B, S1, S, H).
'$grammar'((A *-> B), S0, S, (G *-> H)) :- !, '$grammar'(A, S0, S1, G), '$grammar'(B, S1, S, H).
'$grammar'(\+ A, S0, S, (\+ G, S0 = S)) :- !, '$grammar'(A, S0, _, G).
'$grammar'({G}, S0, S, (G, S0 = S)) :- !.
'$grammar'({}, S0, S, S0 = S) :- !.
'$grammar'(!, S0, S, (!, S0 = S)) :- !.
'$grammar'([], S0, S, S0 = S) :- !.
'$grammar'([H|T], S0, S, S0 = L) :- !, must_be(list, [H|T]), once(append([H|T], S, L)).
'$grammar'(Text, S0, S, G) :- string(Text), !, string_codes(Text, Cs), '$grammar'(Cs, S0, S, G).
'$grammar'(Name, S0, S, G) :- '$nonterminal'(Name, S0, S, G).
'$nonterminal'(Name, S0, S, G) :-
    '$plain'(Name, N), must_be(callable, N), N =.. Parts, append(Parts, [S0, S], All), G =.. All.
