% Tests of a play B. A is the play before it, or [] at a lead. A play is a list of cards, weakest
% first, in which a joker that stands for another card is written as that card.
any(_,_).
is_joker(_,[joker|_]).
is_sequence(_,[C,D|_]) :- number_is(C,M), number_is(D,N), M \== N.
of_a_kind(Count,_,B) :- length(B,Count), rank_is(B,_), \+ is_sequence(_,B).
size_at_least(Count,_,B) :- length(B,N), N >= Count.
has_card(Card,_,B) :- memberchk(Card,B).
has_rank(N,_,B) :- member(C,B), number_is(C,N).
rank_at_least(N,_,B) :- rank_is(B,M), \+ strong_than(N,M).
rank_at_most(N,_,B) :- rank_is(B,M), \+ strong_than(M,N).
of_mark(Mark,_,B) :- forall(member(C,B), mark_is(C,Mark)).
of_color(Color,_,B) :- forall(member(C,B), (mark_is(C,M), color_is(M,Color))).
both_suited(A,B) :- rank_is(A,_), rank_is(B,_).
same_marks(A,B) :- both_suited(A,B), same_length(A,B), marks_are(A,M), marks_are(B,M).
same_colors(A,B) :- both_suited(A,B), same_length(A,B), colors_are(A,K), colors_are(B,K).
higher(A,B) :- rank_is(A,M), rank_is(B,N), strong_than(N,M).
lower(A,B) :- higher(B,A).
ranks_apart(Least,Most,A,B) :- rank_place(A,I), rank_place(B,J), D is abs(J-I), between(Least,Most,D).
overlaps(A,B) :- member(C,A), number_is(C,N), has_rank(N,A,B).
rank_place(A,I) :- rank_is(A,N), once(nth0(I,[3,4,5,6,7,8,9,10,j,q,k,a,2],N)).
passes_test(\+ T,A,B) :- !, \+ passes_test(T,A,B).
passes_test((S,T),A,B) :- !, passes_test(S,A,B), passes_test(T,A,B).
passes_test(T,A,B) :- call(T,A,B), !.

% may_follow(Game,B): B may be played next. A game is a list of tricks, and a trick a list of plays.
may_follow(Game,B) :-
    last(Game,Trick), last(Trick,A), \+ in_force(Game,end_trick),
    (   in_force(Game,permit(T)), same_form(A,B), same_length(A,B), passes_test(T,A,B)
    ->  true
    ;   aggregate_all(count, in_force(Game,reverse), Reversals),
        (Reversals mod 2 =:= 0 -> by_the_rule(A,B) ; by_the_rule(B,A)),
        forall(in_force(Game,require(R)), passes_test(R,A,B))
    ).
same_form(A,B) :- (is_sequence(_,A) -> is_sequence(_,B), same_length(A,B) ; \+ is_sequence(_,B)).
by_the_rule(A,B) :-
    both_suited(A,B), same_form(A,B), A = [C|As], B = [D|Bs],
    (   (As-Bs == []-[] ; is_sequence(_,A))
    ->  once(take_one(C,D))
    ;   current_predicate(take_group/2), once(take_group(A,B))
    ).
in_force(Game,Effect) :-
    current_predicate(house_rule/2), house_rule(Effect,Condition),
    last(Game,Trick), once(condition_met(Condition,Trick,Game)).
condition_met(always,_,_).
condition_met(\+ C,Trick,Game) :- \+ condition_met(C,Trick,Game).
condition_met(last(N,T),Trick,_) :- events(T,[Trick],Es), length(Last,N), append(_,Last,Es), maplist(=(1),Last).
condition_met(lead(T),Trick,_) :- events(T,[Trick],[1|_]).
condition_met(in_trick(T),Trick,_) :- condition_met(in_game(T),Trick,[Trick]).
condition_met(odd_in_trick(T),Trick,_) :- condition_met(odd_in_game(T),Trick,[Trick]).
condition_met(in_game(T),_,Game) :- events(T,Game,Es), memberchk(1,Es).
condition_met(odd_in_game(T),_,Game) :- events(T,Game,Es), sum_list(Es,N), N mod 2 =:= 1.
events(T,Tricks,Es) :-
    findall(E, (member(Trick,Tricks), nextto(A,B,[[]|Trick]), (passes_test(T,A,B) -> E = 1 ; E = 0)), Es).
