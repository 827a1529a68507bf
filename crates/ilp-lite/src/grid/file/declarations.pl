:- encoding(utf8).
:- dynamic((keys/2, slides/1, left_out/1, wraps/0, example/4, stopped/1, pushes/2, removes/2,
    removes_here/2, clears/2, replaces/3, vanishes/1, becomes/2, creates/2, creates_here/2,
    turns/2, teleports/2, gains/3, scores/2, lost/1, won/1)).
