### Phrases as this revision and all earlier ones had them.

format = 1
puzzle-adjacent = { $puzzle }, neighbours only
mistake-never-resumes-explanation =
    A call that returns hands control back to its caller, which carries on from the next line. Reaching
    the base case ends that one call only: each waiting call still has a disk to move and a second call
    to make.
mistake-moves-before-recursing-explanation =
    The largest disk is moved while the smaller ones still lie on it. Its move belongs between the two
    calls: clear the way, move it, then pile the others back on.
mistake-pegs-never-swapped-question = Do the smaller disks make the same journey as the whole tower?
mistake-pegs-never-swapped-explanation =
    Both calls pass the pegs on unchanged, so every move is the same. The first call must go from source
    to inter, and the second from inter to dest.
mistake-shared-variables-explanation =
    The values of the inner call are still in use after it returns. Each call has parameters of its own,
    which wait unchanged on the stack until that call resumes.
mistake-outer-call-swapped-question = Which peg does the tower end on, and which was it meant to reach?
mistake-argument-does-not-shrink-explanation =
    A call passes on a problem that is no smaller than its own, so the base case never comes closer.
    Each recursive call must get a smaller one, such as n - 1.
mistake-wrong-peg-for-even-n-explanation =
    The smallest disk circles the pegs the same way for every n. It must go first to the destination
    when n is odd, and first to the spare peg when n is even.
mistake-cut-short-question = Every move so far is right. Which disks have yet to reach their place?
mistake-cut-short-explanation =
    These moves begin a shortest solution, but stop before the goal. Carry on from the last position.
mistake-longer-than-needed-question = Which stretch of your moves could be done in fewer?
mistake-longer-than-needed-explanation =
    The goal is reached, but by a detour. Plan the route of the largest disk first, and move the others
    only to clear its way or to go to their places.
