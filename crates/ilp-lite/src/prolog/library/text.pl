% Atoms, strings and output.

char_code(A, C) :- atom_codes(A, [C]).
string_length(S, N) :- atom_length(S, N).
string_code(I, S, C) :- string_codes(S, Cs), must_be(integer, I), nth1(I, Cs, C).
atom_number(A, N) :- (var(A) -> must_be(number, N), atom_string(N, S), atom_string(A, S) ; number(A) -> type_error(atom, A) ; '$number'(A, N)).
number_codes(N, Cs) :- (ground(Cs) -> '$read_number'(Cs, N) ; must_be(number, N), atom_codes(N, Cs)).
number_chars(N, Cs) :- (ground(Cs) -> '$read_number'(Cs, N) ; must_be(number, N), atom_chars(N, Cs)).
number_string(N, S) :- (var(S) -> atom_string(N, S) ; split_string(S, "", " \t\n", [T]), '$number'(T, N)).
'$read_number'(Text, N) :- (number_string(M, Text) -> N = M ; throw(error(syntax_error(illegal_number), _))).
name(X, Cs) :- (var(X), '$number'(Cs, N) -> X = N ; atom_codes(X, Cs)).
atomic_list_concat(L, A) :- atomic_list_concat(L, '', A).
concat_atom(L, A) :- atomic_list_concat(L, '', A).
concat_atom(L, Separator, A) :- atomic_list_concat(L, Separator, A).
atomics_to_string(L, S) :- atomic_list_concat(L, A), atom_string(A, S).
atom_concat(A, B, C) :- '$concat'(atom, A, B, C).
string_concat(A, B, C) :- '$concat'(string, A, B, C).
'$concat'(Kind, A, B, C) :-
    ( nonvar(A), nonvar(B) -> atomic_list_concat([A,B], '', D), '$part'(Kind, D, 0, _, 0, C)
    ; nonvar(B) -> '$part'(Kind, C, N, _, 0, B), '$part'(Kind, C, 0, N, _, A)
    ; '$part'(Kind, C, 0, N, _, A), '$part'(Kind, C, N, _, 0, B)
    ).
sub_atom(T, Before, Length, After, Part) :- '$part'(atom, T, Before, Length, After, Part).
sub_string(T, Before, Length, After, Part) :- '$part'(string, T, Before, Length, After, Part).
'$part'(_, T, B, L, A, Part) :- nonvar(Part), !,
    atom_length(T, N), atom_length(Part, L), '$occurrences'(T, Part, Bs), member(B, Bs), A is N - B - L.
'$part'(Kind, T, B, L, A, Part) :-
    atom_length(T, N), (nonvar(L), nonvar(A) -> B is N - L - A, B >= 0 ; between(0, N, B)),
    Rest is N - B, (nonvar(A) -> L is Rest - A ; true), between(0, Rest, L), A is Rest - L,
    '$substring'(T, B, L, Atom), (Kind == atom -> Part = Atom ; atom_string(Atom, Part)).
normalize_space(Sink, T) :-
    split_string(T, " \t\n", " \t\n", Words), atomic_list_concat(Words, ' ', A), format(Sink, "~a", [A]).

char_type(X, Type) :- '$character'(X, Char, Code), '$class'(Type, Char, Code, char).
code_type(X, Type) :- '$character'(X, Char, Code), '$class'(Type, Char, Code, code).
'$character'(X, Char, Code) :- (var(X) -> '$delay' ; integer(X) -> Code = X ; atom_codes(X, [Code])), char_code(Char, Code).
'$class'(Type, Char, Code, As) :- ('$is'(Type, Char, Code, As) *-> true ; \+ '$class_name'(Type), domain_error(char_type, Type)).
'$class_name'(Type) :- memberchk(Type, [alpha, csym, csymf, alnum, digit, digit(_), space, white, upper, lower, upper(_), lower(_), punct, graph, ascii, end_of_line]).
'$is'(alpha, Char, _, _) :- '$is_letter'(Char).
'$is'(csym, Char, Code, As) :- (Char == '_' -> true ; '$is'(alnum, Char, Code, As)).
'$is'(csymf, Char, _, _) :- (Char == '_' -> true ; '$is_letter'(Char)).
'$is'(alnum, Char, Code, _) :- ('$is_letter'(Char) -> true ; between(0'0, 0'9, Code)).
'$is'(digit, _, Code, _) :- between(0'0, 0'9, Code).
'$is'(digit(W), _, Code, _) :- between(0'0, 0'9, Code), W is Code - 0'0.
'$is'(space, Char, _, _) :- '$is_space'(Char).
'$is'(white, _, Code, _) :- memberchk(Code, [9, 32]).
'$is'(upper, Char, _, _) :- \+ downcase_atom(Char, Char).
'$is'(lower, Char, _, _) :- \+ upcase_atom(Char, Char).
'$is'(upper(X), Char, _, As) :- downcase_atom(Char, Other), Other \== Char, '$as'(As, Other, X).
'$is'(lower(X), Char, _, As) :- upcase_atom(Char, Other), Other \== Char, '$as'(As, Other, X).
'$is'(punct, Char, Code, As) :- between(33, 126, Code), \+ '$is'(alnum, Char, Code, As).
'$is'(graph, Char, Code, _) :- Code > 32, Code =\= 127, \+ '$is_space'(Char).
'$is'(ascii, _, Code, _) :- Code < 128.
'$is'(end_of_line, _, Code, _) :- memberchk(Code, [10, 13]).
'$as'(char, Char, Char).
'$as'(code, Char, Code) :- char_code(Char, Code).

% Output to a stream is dropped.
format(Sink, Format, Args) :-
    ( compound(Sink) -> (is_list(Args) -> L = Args ; L = [Args]), '$format'(Format, L, S), '$sink'(Sink, S)
    ; must_be(atom, Sink)
    ).
'$sink'(Sink, S) :-
    ( Sink = atom(A) -> atom_string(B, S), A = B
    ; Sink = string(T) -> T = S
    ; Sink = codes(Cs) -> string_codes(S, Cs)
    ; Sink = chars(Cs) -> string_chars(S, Cs)
    ; domain_error(output_sink, Sink)
    ).
format(_). format(_, _). nl. nl(_). tab(_). put_char(_). flush_output. flush_output(_).
write(_). write(_, _). writeln(_). writeln(_, _). writeq(_). print(_). write_canonical(_).
write_term(_, _). portray_clause(_). print_message(_, _). debug(_, _, _).

