% Aleph's own predicates, for files that call them and do not define them.

% Park and Miller's generator, from a fixed seed, so that results repeat.
:- dynamic('$aleph_seed'/1).
aleph_random(X) :-
    ( retract('$aleph_seed'(Last)) -> true ; Last = 20000 ),
    Next is Last * 48271 mod 2147483647,
    assertz('$aleph_seed'(Next)),
    X is Next / 2147483647.0.

aleph_member(X, [First|Rest]) :- ( X = First ; aleph_member(X, Rest) ).
aleph_delete(X, [First|Rest], Others) :-
    ( X = First, Others = Rest ; Others = [First|More], aleph_delete(X, Rest, More) ).
