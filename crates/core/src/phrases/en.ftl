### The words that Hanoi Lab puts on a sheet, in English.
###
### Translate the text after each = sign. Keep every { $value }, and move it where your language needs it.
### Where a phrase has forms such as [one] and *[other], give those that your language has: [zero], [one],
### [two], [few], [many] and *[other]. The format is Fluent: https://projectfluent.org

## Settings. Do not translate these.

format = 1
# With yes, a thousand prints as 1,000. With no, it prints as 1000.
commas-in-numbers = yes

## The page

page-model = Model
page-stop = Stop and report out
page-finished-early = Finished early?
page-minutes = min
page-page = Page
page-version = Version
page-score = Score
page-name = Name
page-date = Date
page-question = Question
page-answer = Answer:
page-marking = Grading:
page-key = Answer key
page-notes = Facilitator notes
page-grid = Answer grid
page-manager = Manager
page-manager-duty = keeps time; gets everyone’s view
page-recorder = Recorder
page-recorder-duty = writes what the team agrees
page-presenter = Presenter
page-presenter-duty = speaks and asks for the team
page-reflector = Reflector
page-reflector-duty = notes how the team works
points = { $count ->
    [one] { $count } point
   *[other] { $count } points
  }
# For screen readers
page-logo = Logo
page-blank = blank
page-right-answer = Right answer:

## A sheet on the screen

screen-blank = Blank
screen-blank-in = Blank in question { $number }
screen-answer-to = Answer to question { $number }
screen-figure = What you would add to the figure
screen-figure-in = What you would add to the figure in question { $number }
screen-figure-prompt = Type what you would add to the figure
screen-no-answer = (no answer)
screen-toolbar = Your work
screen-download = Download to hand in
screen-print = Print
screen-open = Open…
screen-open-tip = Continue from a file that you downloaded
screen-clear = Clear
screen-clear-tip = Remove your work from this browser
screen-cannot-save = This browser cannot save your work. Download it before you close the page.
screen-will-save = Your work is saved in this browser as you type.
screen-restored = Your saved work is back. Not yours? Press Clear.
screen-saved = Saved in this browser.
screen-ask-clear = Clear all the work on this sheet from this browser? This cannot be undone.
screen-cleared = Your work is cleared from this browser.
screen-hand-in = Hand in { $file }, from your downloads.
screen-no-name = That file has no name on it. Type your name, then download it again.
screen-no-answers = { $file } holds no answers. Choose a file that Download made.
screen-newer = { $file } is from a newer Hanoi Lab. Open it in its own sheet.
screen-other-sheet = { $file } is for { $activity }, version { $code }. Open it in that sheet.
screen-ask-replace = Replace the work on this sheet with { $file }?

## The facilitator's notes

notes-objectives = Students will be able to
notes-skills = Process skills
notes-prerequisites = Students need to know
notes-materials = Materials
notes-notebook = Companion notebook:
notes-timing = Timing
notes-part = Part
notes-questions = Questions
notes-minutes = Minutes
notes-ends = Ends at minute
notes-extension = extension
notes-report = Report out
notes-running = Running the class
notes-other = Notes
notes-explore = explore
notes-invent = invent
notes-apply = apply
notes-key = key question
notes-misconception = confronts a misconception
notes-choice = Choice
notes-feedback = Feedback

## Class sets and quizzes

class-team = Team { $name }
class-team-also = { $team }, also with { $others }
class-sheets = All sheets
class-keys = All answer keys
class-grid-help =
    Each column is a question. Match the code to the one at the bottom of the sheet. For a drawing or a
    longer answer, and for any grading scheme, see the key.
class-see-key = see key
class-every-version = For every version
class-not-marked = (not graded here)
class-question-version = { $question }, version { $code }

## Pieces of sentences

and = { $first } and { $second }
disks = { $count ->
    [one] { $count } disk
   *[other] { $count } disks
  }
moves = { $count ->
    [one] { $count } move
   *[other] { $count } moves
  }
calls = { $count ->
    [one] { $count } call
   *[other] { $count } calls
  }
move = disk { $disk } from { $from } to { $to }
# These build up a puzzle, as in "3 disks from A to D on 4 pegs".
puzzle = { $count ->
    [one] { $count } disk from { $from } to { $to }
   *[other] { $count } disks from { $from } to { $to }
  }
puzzle-pegs = { $puzzle } on { $count } pegs
puzzle-cyclic = { $puzzle }, clockwise only
puzzle-adjacent = { $puzzle }, neighbors only

## Question components. These are Markdown, with math between dollar signs.

list-moves = Write the moves of the solution for { $puzzle }.
list-moves-part = Write moves { $first } to { $last } of the solution for { $puzzle }.
list-moves-move = Move
list-moves-disk = Disk
list-moves-pegs = Pegs
choose-moves = Which list is the solution for { $puzzle }?
choose-moves-first = { $count ->
    [one] Which is the first move of the solution for { $puzzle }?
   *[other] Which list is the first { $count } moves of the solution for { $puzzle }?
  }
draw-pegs =
    Follow the solution for { $puzzle }. Draw the disks, with their numbers, just after move
    { $number }.
draw-pegs-start = Start
draw-pegs-after = After move { $number }
fill-tree = This tree shows the calls that move { $puzzle }.
fill-tree-run = This tree shows the calls of { $call }.
fill-tree-results = The value after `=` is what a call returns.
fill-tree-task = Fill in the dashed boxes.
fill-stack = The solver is moving { $puzzle }, and is making move { $number }.
fill-stack-move = { $call } is making move { $number }.
fill-stack-named = While { $call } runs, { $inner } has just been called for the first time.
fill-stack-numbered =
    Number the calls in the order in which they begin, so that { $call } is call 1. Call { $number } has
    just begun.
fill-stack-task = Fill in the calls that have begun and not yet returned.
fill-stack-task-results =
    Fill in the calls that have begun and not yet returned, and what each one will return.
fill-stack-shared = In every call, { $values }.
fill-stack-stack = Stack
fill-stack-call = Call
fill-stack-result = Will return
fill-stack-newest = newest
fill-stack-oldest = oldest
fill-table =
    Take the task of moving { $puzzle }. Let { $symbol } be the number of moves that it takes with $n$
    disks. Complete the table.
fill-table-smallest =
    Take the task of moving { $puzzle }. Let { $symbol } be the number of moves that it takes with only
    the $n$ smallest disks. Complete the table.
fill-terms = Let { $base }. For larger $n$, let { $rule }. Complete the table.
find-fault =
    This code should move { $puzzle }, but one line is wrong. Which? Give its number, and write it
    correctly.
find-fault-answer = The line should be { $line }
find-fault-swap = Two of the pegs have changed places.

## Labels in figures. Short ones keep a figure small.

label-start = start
label-after = after move { $number }
label-source = source
label-inter = inter
label-dest = dest
label-move = move
label-move-number = move { $number }
label-disk = disk
label-disk-number = disk { $number }
label-illegal = illegal
label-returns = returns { $value }
label-no-return = did not return
label-hides = hides { $amount }
label-then = then { $amount }
label-calls = calls
label-moves = moves
label-disks = disks
label-work = work
label-yes = yes: the base case
label-no = no
label-return = return
label-log = { $label } (log scale)
label-adjacent = in a line
label-cyclic = clockwise
label-classic = classic
label-pegs = { $count } pegs

## Descriptions of figures, for screen readers

alt-peg-blank = Peg { $peg } is left blank.
alt-peg-empty = Peg { $peg } is empty.
alt-peg = { $count ->
    [one] Peg { $peg } holds disk { $list }.
   *[other] Peg { $peg } holds disks { $list }.
  }
alt-ring = A circle of arrows leads from each peg to the next.
alt-monster-empty = Monster { $name } holds nothing.
alt-monster = { $count ->
    [one] Monster { $name } holds globe { $list }.
   *[other] Monster { $name } holds globes { $list }.
  }
alt-tree = A recursion tree, in the order in which things happen.
alt-tree-of-calls = A recursion tree, in the order in which the calls begin.
alt-level = Level { $number }: { $content }.
alt-blank-call = a call to fill in
alt-blank-move = a move to fill in
alt-route = { $from } to { $to }
alt-more = { $count ->
    [one] And { $count } more node.
   *[other] And { $count } more nodes.
  }
alt-levels = The recursion tree, level by level. { $rows }. In all, { $amount }.
alt-work = work { $number }
alt-ruler = A ruler with a mark for each move, as tall as the disk moved: { $list }.
alt-cube = { $count ->
    [one] A cube in { $count } dimension, with a bold walk along its edges: { $list }.
   *[other] A cube in { $count } dimensions, with a bold walk along its edges: { $list }.
  }
alt-states =
    The { $count } positions of { $disks } as a triangle of triangles, with a line for each legal move
    and a tower at each corner.
alt-path = A bold path of { $moves } visits { $list }.
alt-long-path = A bold path of { $moves } visits { $list } and on.
alt-chart = A chart of { $upward } against { $across }, up to { $number }: { $lines }.
alt-line = { $name } goes from { $first } to { $last }
alt-flowchart =
    A flowchart of { $call }. It asks { $test } If yes: { $base }. If no: { $steps }. Then it returns.
alt-then = { $first }, then { $second }

## Formulas read aloud

math-squared = { $base } squared
math-cubed = { $base } cubed
math-power = { $base } to the power { $power }
math-sub = { $base } sub { $index }
math-range = { $operator } from { $from } to { $to } of
math-over = { $operator } over { $set } of
math-below = { $base } with { $mark } below,
math-above = { $base } with { $mark } above,
math-choose = { $top } choose { $bottom }
math-fraction = the fraction { $top } over { $bottom }
math-square-root = the square root of { $inside }, end root,
math-root = root { $index } of { $inside }, end root,
math-end-power = end power
math-end-sub = end sub
math-end-fraction = end fraction
math-of = of
math-space = space
math-plus = plus
math-minus = minus
math-plus-or-minus = plus or minus
math-times = times
math-divided-by = divided by
math-equals = equals
math-is-not-equal-to = is not equal to
math-is-approximately = is approximately
math-is-congruent-to = is congruent to
math-is-less-than = is less than
math-is-greater-than = is greater than
math-is-at-most = is at most
math-is-at-least = is at least
math-to = to
math-implies = implies
math-if-and-only-if = if and only if
math-open-bracket = open parenthesis
math-close-bracket = close parenthesis
math-open-square-bracket = open square bracket
math-close-square-bracket = close square bracket
math-open-brace = open brace
math-close-brace = close brace
math-bar = bar
math-floor-of = floor of
math-end-floor = end floor
math-ceiling-of = ceiling of
math-end-ceiling = end ceiling
math-and-so-on = and so on
math-factorial = factorial
math-prime = prime
math-the-sum = the sum
math-the-product = the product
math-the-integral = the integral
math-infinity = infinity
math-is-in = is in
math-is-not-in = is not in
math-is-a-subset-of = is a subset of
math-union = union
math-intersection = intersection
math-the-empty-set = the empty set
math-exclusive-or = exclusive or
math-and = and
math-or = or
math-not = not
math-for-all = for all
math-there-exists = there exists
math-much-greater-than = much greater than
math-alpha = alpha
math-beta = beta
math-theta = theta
math-big-theta = big theta
math-big-omega = big omega
math-lambda = lambda
math-pi = pi
math-phi = phi
math-delta = delta
math-hat = hat
math-vector = vector

## Known mistakes: a name, a question to ask, and an explanation

mistake-never-resumes = never resumes after the first call returns
mistake-never-resumes-question = When a call has finished, where does the program go next?
mistake-never-resumes-explanation =
    A call that returns goes back to its caller, which continues from the next line. The base case ends
    only that one call. Each waiting call still has a disk to move and a second call to make.
mistake-moves-before-recursing = moves before recursing
mistake-moves-before-recursing-question =
    What must be true of the smaller disks before the largest can move?
mistake-moves-before-recursing-explanation =
    The largest disk is moved while the smaller ones are still on it. Its move belongs between the two
    calls: move the smaller disks away, move the largest, and then put the smaller disks back on it.
mistake-moves-after-both-calls = moves after both calls
mistake-moves-after-both-calls-question =
    Where are the smaller disks after both calls, and can the largest go under them?
mistake-moves-after-both-calls-explanation =
    The smaller disks reach the destination before the largest does. Its move belongs between the two
    calls, while they wait on the spare peg.
mistake-second-call-missing = second call missing
mistake-second-call-missing-question =
    Once the largest disk has moved, where are the others, and where should they be?
mistake-second-call-missing-explanation =
    The smaller disks are left on the spare peg. After the largest disk moves, a second call must bring
    them from inter to dest.
mistake-pegs-never-swapped = pegs never swapped
mistake-pegs-never-swapped-question = Do the smaller disks go between the same pegs as the whole tower?
mistake-pegs-never-swapped-explanation =
    Both calls get the pegs in the same order, so every move is the same. The first call must go from
    source to inter, and the second from inter to dest.
mistake-first-call-not-swapped = pegs not swapped in the first call
mistake-first-call-not-swapped-question = Where must the smaller disks wait, so that the largest can move?
mistake-first-call-not-swapped-explanation =
    The first call sends the smaller disks to dest, where they block the largest. It must send them to
    inter, with dest as its spare peg.
mistake-second-call-not-swapped = pegs not swapped in the second call
mistake-second-call-not-swapped-question = Which peg are the smaller disks on when the second call begins?
mistake-second-call-not-swapped-explanation =
    The second call looks for the smaller disks on source, but the first call left them on inter. It
    must take them from inter, with source as its spare peg.
mistake-base-case-makes-no-move = base case makes no move
mistake-base-case-makes-no-move-question = Which disk never moves, and which call should have moved it?
mistake-base-case-makes-no-move-explanation =
    The recursion stops at 1 disk without moving it. Either move that disk in the base case, or stop at
    0 disks, where there is nothing to do.
mistake-base-case-zero-moves = base case at n = 0 makes a move
mistake-base-case-zero-moves-question = How many moves does a tower of no disks need?
mistake-base-case-zero-moves-explanation =
    The base case moves a disk when there is none, so these are the moves for a tower one disk taller.
    Either stop at 1 disk and move it, or stop at 0 and do nothing.
mistake-shared-variables = all calls share one set of variables
mistake-shared-variables-question =
    When a call returns, what are its caller's values of n, source, inter and dest?
mistake-shared-variables-explanation =
    The values of the inner call are still in use after it returns. Each call has its own parameters.
    They wait on the stack, unchanged, until that call continues.
mistake-outer-call-swapped = inter and dest exchanged in the outer call
mistake-outer-call-swapped-question = Which peg does the tower end on, and which should it end on?
mistake-outer-call-swapped-explanation =
    Every move is legal, but the spare peg and the destination have changed places, so the tower arrives
    on the wrong peg. Exchange them in the first call.
mistake-no-base-case = no base case
mistake-no-base-case-question = Which problem is so small that it needs no further call?
mistake-no-base-case-explanation =
    Every call makes another, so none ever returns. Begin the function with a test for the smallest
    problem, and return from there without recursing.
mistake-unreachable-base-case = base case never reached
mistake-unreachable-base-case-question =
    The calls pass the point where they should stop. Why does the base case not stop them?
mistake-unreachable-base-case-explanation =
    The base case does not end the recursion. Its test must come before any recursive call, must be true
    for a value that the calls really reach, and must be followed by a return.
mistake-argument-does-not-shrink = argument does not shrink
mistake-argument-does-not-shrink-question = In what way is each call's problem smaller than its caller's?
mistake-argument-does-not-shrink-explanation =
    A call gives the next call a problem that is no smaller than its own, so the base case never comes
    closer. Each recursive call must get a smaller one, such as n - 1.
mistake-wrong-peg-for-even-n = loop that ends on the wrong peg for even n
mistake-wrong-peg-for-even-n-question = Where should the smallest disk go first for 1 disk? For 2? For 3?
mistake-wrong-peg-for-even-n-explanation =
    The smallest disk goes around the pegs in the same direction for every n. It must go first to the
    destination when n is odd, and first to the spare peg when n is even.
mistake-cut-short = list cut short
mistake-cut-short-question = Every move so far is right. Which disks are not in their place yet?
mistake-cut-short-explanation =
    These moves begin a shortest solution, but stop before the goal. Continue from the last position.
mistake-longer-than-needed = legal, but longer than needed
mistake-longer-than-needed-question = Which part of your solution could be done in fewer moves?
mistake-longer-than-needed-explanation =
    You reach the goal, but with extra moves. Plan the route of the largest disk first. Move the others
    only to make room for it, or to put them in their places.
