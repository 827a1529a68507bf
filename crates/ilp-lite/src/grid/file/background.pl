% Background, the same in every model. S is a list of facts.
avatar(S) :- memberchk(avatar, S).
pushed(S) :- memberchk(pushed, S).
pressed(S) :- memberchk(pressed, S).
faces(S) :- memberchk(faces, S).
new(S) :- memberchk(new, S).
took(S) :- memberchk(took, S).
edge(S) :- memberchk(edge, S).
time_up(S) :- memberchk(time_up, S).
moves(S) :- memberchk(moves, S).
bumps(S) :- memberchk(bumps, S).
uses(S) :- memberchk(uses, S).
rests(S) :- memberchk(rests, S).
heading(S, Way) :- member(heading(Way), S).
mover(S, Type) :- member(mover(Type), S).
here(S, Type) :- member(here(Type), S).
ahead(S, Type) :- member(ahead(Type), S).
present(S, Type) :- member(present(Type), S).
holds(S, Type, Least) :- ( memberchk(holds(Type, N), S) -> N >= Least ; 0 >= Least ).
count(S, Type, Least) :- ( memberchk(count(Type, N), S) -> N >= Least ; 0 >= Least ).

% next(+Position, +Key, -Next, -Points) plays one tick. A Key is up, down, left, right, use or nil.
% A position is position(Rows-Columns, Avatar, Held, Objects, Sliders), in which
%   Avatar is none or sprite(Row-Column, Type, Heading or none, new or took or old),
%   Held is a list of holds(Type, Amount),
%   Objects is a sorted list of Row-Column-Type, and
%   Sliders has a sprite for each object that is on its way.
next(P, Key, position(Size, Avatar, Held, Objects, Sliders), Points) :-
    P = position(Size, _, _, Old, _),
    findall(Step, tick_step(P, Key, Step), Steps),
    next_avatar(P, Steps, Avatar, Held),
    findall(It, ( member(Step, Steps), goes(Old, Step, It) ), Gone),
    findall(It, ( member(It, Old), \+ memberchk(It, Gone)
                ; member(Step, Steps), comes(Old, Step, It), \+ ( It = _-Type, left_out(Type) ) ), All),
    sort(All, Objects),
    findall(It, ( member(Step, Steps), set_going(Step, It) ), Going),
    findall(It, ( member(Cell-Type, Objects), slides(Type),
                  It = sprite(Cell, Type, _, _), memberchk(It, Going) ), Sliders),
    findall(N, ( member(step(_, _, _, _, S), Steps), setof(M, scores(S, M), Ms), member(N, Ms) ), Ns),
    sum_list(Ns, Points).

% status(+Position, -Status) gives playing, won or lost, before any time limit.
status(P, Status) :-
    findall(Fact, position_fact(P, Fact), S),
    ( lost(S) -> Status = lost ; won(S) -> Status = won ; Status = playing ).

position_fact(position(_, sprite(Cell, Type, _, _), Held, Objects, _), Fact) :-
    ( member(Fact, [avatar, mover(Type)|Held]) ; member(Cell-It, Objects), Fact = here(It) ).
position_fact(position(_, _, _, Objects, _), Fact) :-
    type(_, Type), findall(x, member(_-Type, Objects), All), length(All, N), N > 0,
    member(Fact, [present(Type), count(Type, N)]).

% The avatar takes a step, and so does each slider. All of them see the position before the tick.
tick_step(P, Key, Step) :-
    first_step(P, Key, sprite(Cell, Type, Heading, Age), Way, Manner),
    findall(Fact, ( member(Fact, Manner)
                  ; Fact = faces, once(( Heading = none ; Way = none ; Heading = Way ))
                  ; Fact = Age, Age \= old ), Flags),
    step(P, Cell, Type, Way, Flags, First),
    (   ( uses(Flags) ; rests(Flags) )
    ->  Step = First
    ;   row(P, First, 1, Row),
        ( member(It, Row), ( It = too_long ; It = step(_, _, _, _, R), stopped(R) ) -> Mode = bumps ; Mode = moves ),
        member(step(C, T, W, Target, S), Row),
        Step = step(C, T, W, Target, [Mode|S])
    ).

first_step(position(_, Avatar, Held, _, _), Key, Avatar, Way, [avatar|Manner]) :-
    Avatar = sprite(_, Type, Heading, _),
    ( keys(Type, Keys) -> true ; Keys = [up, down, left, right] ),
    (   Key = use, memberchk(use, Keys) -> Way = Heading, Manner = [uses|Held]
    ;   memberchk(Key, Keys) -> Way = Key, Manner = [pressed|Held]
    ;   slides(Type), Heading \= none -> Way = Heading, Manner = Held
    ;   Way = none, Manner = [rests|Held]
    ).
first_step(position(_, _, _, _, Sliders), _, Slider, Way, []) :-
    member(Slider, Sliders), Slider = sprite(_, _, Way, _).

step(position(Size, _, _, Objects, _), Cell, Type, Way, Flags, step(Cell, Type, Way, Target, S)) :-
    neighbour(Size, Cell, Way, Target, Edge),
    findall(Fact, ( member(Fact, [mover(Type)|Flags]) ; member(Fact, Edge)
                  ; Way \= none, Fact = heading(Way)
                  ; member(Cell-It, Objects), It \= Type, Fact = here(It)
                  ; member(Target-It, Objects), \+ ( Way = none, It = Type ), Fact = ahead(It)
                  ; type(_, It), memberchk(_-It, Objects), Fact = present(It) ), S).

neighbour(Rows-Columns, Row-Column, Way, Target, Edge) :-
    memberchk(Way-Down-Right, [none-0-0, up-(-1)-0, down-1-0, left-0-(-1), right-0-1]),
    Y is (Row + Down) mod Rows, X is (Column + Right) mod Columns,
    (   Y =:= Row + Down, X =:= Column + Right -> Target = Y-X, Edge = []
    ;   wraps -> Target = Y-X, Edge = [edge]
    ;   Target = off, Edge = [edge]
    ).

% A step, and all the steps that it pushes.
row(P, Step, Length, [Step|Rest]) :-
    Step = step(_, _, Way, Target, S),
    (   type(_, Type), ahead(S, Type), pushes(S, Type)
    ->  findall(Flag, ( member(Flag, [pressed, faces, new]), memberchk(Flag, S) ), Flags),
        step(P, Target, Type, Way, [pushed|Flags], Next),
        Longer is Length + 1,
        ( Longer > 32 -> Rest = [too_long] ; row(P, Next, Longer, Rest) )
    ;   Rest = []
    ).

end_cell(step(Cell, _, _, Target, S), End) :- ( moves(S) -> End = Target ; End = Cell ).
type_after(step(_, Old, _, _, S), New) :-
    \+ vanishes(S), ( type(_, Type), becomes(S, Type) -> New = Type ; New = Old ).

next_avatar(position(_, sprite(_, Old, Heading, _), _, Objects, _), [Step|_], sprite(Cell, New, Way, Age), Held) :-
    Step = step(_, _, Went, _, S),
    type_after(Step, New),
    ( type(_, Exit), teleports(S, Exit), memberchk(Cell-Exit, Objects) -> true ; end_cell(Step, Cell) ),
    Cell \= off, !,
    ( member(Way, [up, down, left, right]), turns(S, Way) -> true ; Went = none -> Way = Heading ; Way = Went ),
    ( New \= Old -> Age = new ; slides(New), ahead(S, Taken), removes(S, Taken) -> Age = took ; Age = old ),
    findall(holds(It, N), ( ( type(_, It) ; It = health ),
        ( setof(Gain, gains(S, It, Gain), Gains) -> true ; Gains = [] ),
        ( memberchk(holds(It, Had), S) -> true ; Had = 0 ),
        sum_list([Had|Gains], N), N =\= 0 ), Held).
next_avatar(_, _, none, []).

goes(_, step(Cell, Type, _, _, S), Cell-Type) :- \+ avatar(S).
goes(_, step(_, _, _, Target, S), Target-Type) :- ahead(S, Type), removes(S, Type).
goes(_, step(Cell, _, _, _, S), Cell-Type) :- here(S, Type), removes_here(S, Type).
goes(Old, step(_, _, _, _, S), Cell-Type) :- ( clears(S, Type) ; replaces(S, Type, _) ), member(Cell-Type, Old).

comes(Old, step(_, _, _, _, S), Cell-New) :- replaces(S, Type, New), member(Cell-Type, Old).
comes(_, Step, Cell-Type) :-
    Step = step(_, _, _, _, S), \+ avatar(S), end_cell(Step, Cell), Cell \= off, type_after(Step, Type).
comes(_, Step, It) :- created(Step, It).

created(step(_, _, _, Target, S), Target-Type) :- creates(S, Type), Target \= off.
created(step(Cell, _, _, _, S), Cell-Type) :- creates_here(S, Type).

set_going(Step, sprite(Cell, Type, Way, Age)) :-
    Step = step(_, Old, Way, _, S), Way \= none,
    (   \+ avatar(S), end_cell(Step, Cell),
        (   pushed(S), moves(S), Type = Old, Age = new
        ;   \+ pushed(S), once(( moves(S) ; new(S) )), Type = Old, Age = old
        ;   becomes(S, Type), Age = new
        )
    ;   created(Step, Cell-Type), Age = new
    ).
