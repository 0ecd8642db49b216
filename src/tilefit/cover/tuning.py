"""Every figure that steers a search, and a switch for each method. None can change an answer.

Work is measured in moves, of which a core makes some 50 million a second. A search of 2^n moves
has n bits. Code reads these as `tuning.NAME` when it needs them, so a benchmark can change any.
"""

# The methods, each with its name in the log.
METHODS = {
    "short-walk": "a short search without tables",
    "walk": "depth-first search",
    "fewest-options": "depth-first search on the item with the fewest options",
    "scouting": "a little depth-first search",
    "sweep": "a sweep",
    "grouped-sweep": "a grouped sweep",
    "lookahead": "a lookahead",
    "graph": "the graph of solutions",
    "other-solutions": "the methods that find one solution",
    "restarts": "random restarts",
    "beam": "beam search",
    "parts": "separate parts",
    "blocks": "blocks and window repair",
    "cp-sat": "CP-SAT",
    "arguments": "an argument by regions or colours",
    "linear": "a linear program",
    "climb": "to beat the best so far",
    "descend": "to reach the bound",
    "colourings": "colourings",
    "packing-beam": "beam search",
    "rim": "CP-SAT on the rim",
    "smallest-size": "the smallest size",
    "larger-sizes": "larger sizes",
}
OFF: set[str] = set()  # the methods that are switched off
LAST_RESORTS = {"walk", "climb", "smallest-size"}  # if off, these run once all others give up

# Slices
SLICE_SECONDS = 0.025  # where there is a clock, a slice's budget is adjusted to last so long
LEAST_SLICE, MOST_SLICE = 1000, 5_000_000  # moves: the bounds of that budget
SHORT_SLICE = 50_000  # moves: a first budget, and a turn in a race for one solution
SHARED_SLICE = 300_000  # moves, where threads share a slice
LONG_SLICE = 1_000_000  # moves, in building a lookahead or a graph, or summing over one
REPORT_SECONDS = 0.1  # between two reports of progress

# The time left is shown only while the recent predictions of it agree
RECENT_PAST, LEAST_PREDICTIONS = 0.5, 3  # that share of the run; and so many in it, at least
PREDICTION_SPREAD = 1.75  # between the longest and the shortest time that they leave
PREDICTION_SLACK = 0.1  # of the time so far is added to each, or near the end none would agree
PREDICTION_SPACING = 1.002  # one is kept only if the run is so many times as old as at the last
LEAST_FRACTION, EVIDENT_FRACTION = 1e-30, 0.1  # of any search, and of a sweep

# Taking apart
SIEVE_QUEUE = 100_000  # assemblies that may wait behind a slow one
SIEVE_MEMORY = 0.5  # its share; the listing has the rest
MOVES_TO_PREFER = 200_000_000  # that `solve` may spend on finding an assembly that comes apart
SECONDS_TO_PREFER = 4  # likewise, where there is a clock
MOST_TO_PREFER, MOVES_TO_PREFER_MANY = 32, 5_000_000  # with more pieces, it has only these moves
RESEEDING_SHARE = 0.1  # for solving afresh with other seeds, beside a listing
MOVES_PER_RESEEDING, MOVES_PER_RESEEDED_CELL = 300_000, 1000  # what its set-up is reckoned to cost

# The size of a problem, which is about its number of placements
TINY_CELLS, TINY_SIZE = 32, 2500  # up to these, a walk usually ends before tables could be made
MOVES_FOR_TINY = 200_000  # after which tables are made after all
LARGE_CELLS, LARGE_SIZE = 2000, 200_000  # from these, writing out the placements takes a while
MOVES_PER_PLACEMENT, MOST_FOR_LARGE = 10, 2e7  # for the short walk on a large problem
OPTIONS_SLOW_TO_PLAN = 20_000  # from so many, arguments come before planning

# Planning. It is budgeted in moves, so that a problem always gets the same plan.
FINDING_EFFORT, LISTING_EFFORT, COUNTING_EFFORT = 1e5, 3e6, 1e9  # moves, at most
BULKY_EFFORT = 3e6  # likewise, where a branching is the likelier to win
PROVING_EFFORT = 2e6  # likewise, for the sweep that shows there is no solution
FIRST_PLAN_EFFORT = 5_000_000  # to find any plan that fits
PLANNING_SHARE = 0.1  # of the search that the best plan so far would need
FINALISTS = 6  # plans that get a second, larger sample
FORECAST_NOISE = 12  # a forecast from n samples is often off by a factor of 1 + this / sqrt(n)
LEAST_SAMPLES, MOST_SAMPLES = 16, 256  # for a first forecast
MOST_MOVES_PER_FORECAST = 500_000
MOVES_PER_OPTION = 10  # what it costs to put an option into tables
BYTES_PER_MOVE = 40  # of tables that are filled in the time of one
MOVES_PER_SAMPLED_CELL = 5  # what a sample costs, for each cell
USUAL_OPTIONS_PER_CELL = 40  # with more, a sample costs more
PASSES_FOR_A_GRAPH = 3  # it takes about as long as so many sweeps
# Sampling sees no merging, so rules of thumb stand in, from counts of 80 to 225 cells.
BITS_SAVED_AT_THE_END = 12  # merging saves this times t^3 bits, at the fraction t of the way
BITS_PER_FRONTIER_CELL = 0.6  # a step has at most so many bits of different windows
SLIGHT_MERGING_BITS, MORE_MERGING_BITS = 1.25, 2  # past the first, it saves up to the second more
COST_PER_KEY_WORD = 0.7  # of a move, for each word after the first
MOVES_PER_STATE_BITS = 2  # a state has about so many bits of moves

# Branching on the fewest options, in place of a sweep
# In a bare cover, an item is taken for a piece if it meets this share of the cells, and such items
# together have this share of the options. So many families of them are tried, of at most so many.
PIECE_ITEM_REACH, PIECE_ITEM_SHARE, PIECE_FAMILIES, MOST_PIECE_ITEMS = 0.4, 0.7, 8, 200
SMOOTHING_ROUNDS, SMOOTHING_ENTRIES = 40, 1_000_000  # at most, for an order of its cells

BRANCHING_ITEMS, BRANCHING_OPTIONS = 20_000, 65_535  # at most, once the useless options are gone
BULKY_CELLS = 10  # with a piece so large, a branching is tried before any plan
BULKY_GAPS_BITS = 25  # gaps as moves seldom suit such pieces, so only a longer walk tries that
MOVES_PER_CELL_SQUARED = 4  # about what the tables of a plan then cost
OVERRUN, MOVES_BEFORE_RESERVES = 2, 2e6  # times its forecast, and at least, before a rival joins
RESERVES_SHARE = {"fewest-options": 1, "sweep": 1 / 3}  # a wide sweep is the less likely to end
RESERVES_WAIT = {"fewest-options": 1 / 2, "sweep": 1 / 16}  # of its forecast; a sweep's may be high
BRANCHING_HEAD_START, MOVES_BEFORE_BRANCHING = 2e6, 1e6  # in finding one: if bulky, and otherwise
BRANCHING_LEAST_BITS = 22  # of the sweep that it would replace
SHALLOW_DEPTH, SHALLOW_BITS = 0.9, 3  # if no sample gets so far, a forecast may be so much too low
WIDE_KEY_DOUBT = 1.5  # with wide keys, a sweep must be so many bits shorter to go unrivalled
MOVES_FOR_A_CLOSER_LOOK = 4_000_000  # at such a sweep, at most
MUCH_MERGING_BITS = 3  # a sweep in which merging saves more is kept
MERGING_DOUBT = 2  # it may save so many bits more for each that is forecast, and with gaps
TRIAL_SWEEP_SHARE, TRIAL_SWEEP_MOVES = 0.2, 2**23  # of the branching's moves; and at most
SWEEP_THAT_MAY_WIN = 1 / 6, 2**23  # its terms in a race with a longer branching
TANGLED_BITS = 100  # of the window, for a problem that has no geometry or has shared items
TOTALS_HANDICAP_BITS = 3  # a sweep sees that a total falls short only after its last option
NARROW_KEY_BITS, NARROW_KEY_LEAD = 48, 0.5  # with such keys, a sweep is quicker by so many bits
OPENINGS_TRIED = 5  # they come with the fewest options first, and the best is seldom later
OPENING_SPREAD_BITS = 2  # the first opening is seldom so much worse than the best
OPENING_SAMPLES_PER_MOVE = 3e-7  # of the search, for each opening
BARE_MOVES_PER_MOVE = 5  # most of a walk's without tables are shapes that fail at once
GLANCE_MOVES, MOST_PROBE_MOVES = 300_000, 4_000_000  # for the first probe, and for any
PROBING_SHARE = 0.15  # of the search that the best so far would need, for all the probes together

# Sweeps
SWEEP_MEMORY = 0.625  # its share; the rest is for tables, and for methods that run beside it
SWEEP_BYTES_PER_THREAD_SQUARED = 2**21  # with less, a step's parts grow too large to merge at once
SWEEP_FIRST_SLICE = 400_000  # moves
RECENT_MOVES = 0.5  # the part of the work so far against which a forecast is corrected
GROUPED_STATES, GROUPED_STATE_BYTES = 30_000_000, 16  # a tenth of a second, in one slice
GROUPED_LEAST_SAVED = 0.6  # bits, by merging; with fewer, hardly any states share a window
GROUPED_MARGIN = 4  # for a forecast that is too low, as nothing is kept if it does not finish
DIVISIBLE_BITS = 10  # a sweep in which merging saves more is not cut into tasks
QUICK_BITS = 24  # a shorter sweep by rows is not compared with other orders
LOOKAHEAD_MEMORY = 0.9  # its share; nothing else is large yet, and the result is far smaller
LOOKAHEAD_LEAST_BITS = 23  # a smaller sweep is over before the windows would have been searched
LOOKAHEAD_COUNTER_BITS = 6  # with fewer, searching the windows is nearly the whole sweep
LOOKAHEAD_MEETS = 0.45  # the sweep at about this part of the way
LOOKAHEAD_SHARE = 0.15  # of the sweep's moves, after which it is given up
MOST_SHARED_BITS = 1  # by which a cluster's is cut back; no more, as its tasks merge less
SAVED_LOOKAHEAD_MEMORY = 0.5  # at most, for one that a run with more memory saved
TIME_TO_REGROW = 4  # times what a saved one had, before it was cut short
GRAPH_MEMORY = 0.25, 0.5, 0.75  # shares for its sweep, for the states kept, and then for itself
GRAPH_MOVES_PER_BYTE = 16  # a sweep that is forecast to make more will not fit, even with luck
GRAPH_BYTES_PER_SECOND = 2e8  # of a count on one core: about what its graph would need
GRAPH_SWEEP_TIME = 0.6  # the sweep's share of the time, for showing progress

# Walks in tasks. A grain is the least and the most moves of a task.
THREAD_GRAIN = 500_000, 1_000_000  # less than a round's work, so that threads keep close together
CLUSTER_WALK_GRAIN, CLUSTER_SWEEP_GRAIN = (2**16, 2**25), (2**15, 2**27)
MOVES_BEFORE_THREADS = 1_000_000  # in which one thread has not filled a batch
MOVES_BEFORE_MEASURING = 15_000_000  # on one thread, which needs tasks only to tell its progress
WALK_BYTES_PER_CELL = 400  # for one thread's stacks and solutions
CELLS_PER_BATCH = 200_000  # so many take little memory, and little time to pass on
BATCHES_IN_WAITING = 16  # that threads may hold back for the sake of the order
TASKS_PER_WORKER = 8  # of the work that is left, so tasks shrink towards the end
SWEEPS_PER_WORKER = 3  # likewise; fewer, as states merge only within a task
FIRST_PARTS, MOST_PARTS = 16, 64  # into which a task is cut, before and after it is measured
SAMPLES_PER_PART, SAMPLES_TO_RECHECK = 8, 32  # to cut a task, and to measure it again
PROBE_MOVES = 1_000_000  # for either
MEASURABLE_BITS = 70  # cutting a larger task down to size would be wasted on it
BLIND_SHARE = 0.02  # of the work, for cutting tasks that could not be measured
TASKS_OUT_PER_WORKER = 2  # on a cluster, so that the next is at hand when one ends
TASK_SECONDS, BATCHES_PER_TASK = 1.0, 4  # then a worker hands back the rest, to be shared and saved

# Checkpoints
SAVING_SHARE = 0.015  # of the time
SHORTEST_WAIT, LONGEST_WAIT = 0.5, 1.5  # seconds; a sweep's states may have to wait for longer
FIRST_SECONDS_PER_BYTE = 1 / 200e6  # a guess, until a save has been timed
BYTES_WORTH_TIMING = 8e6  # a smaller save says nothing about the disk's speed
WHOLE_LOAD, PART_LOAD = 0.55, 0.15  # of a sweep's memory, for saved states; a part must grow

# Races. An entrant's terms are its share of the work; the moves that a rival with a share of 1
# makes first; and its first moves, for which it has SPRINT times its share.
SPRINT = 12
ARGUMENTS_IN_FINDING = 1 / 4, 1e6, 0  # and as much again for each share that the blocks have
ARGUMENTS_IN_COUNTING = 1 / 4, 2e6, 0
MOVES_BEFORE_DOUBTING = 300_000  # of a walk that finds no solution, before a count argues
SCOUT_FOR_A_LIMIT, SCOUT_FOR_A_BOUND = (1 / 2, 0, 0), (1 / 50, 2e6, 0)
SCOUT_SECONDS, SCOUT_BATCH = 0.002, 200  # for each of its slices

# Finding one solution
SWEEPABLE_BITS = 33  # a longer search is huge, and will not end soon
MANY_PIECES = 30  # with more kinds, every sample dies early and the forecast is far too low
HUGE_SEARCH_SHARE = 1 / 8  # for a complete method that has little hope
PROVERS_SHARE = 4  # for the method that is likeliest to show that a score is out of reach
MOVES_BEFORE_PROVING, PROVING_MEMORY = 3e6, 0.25  # for the sweep
PARTS = 4, 400_000, 0
RESTARTS = 1 / 2, 200_000, 1e7
RESTARTS_OPTIONS_PER_CELL, RESTARTS_ITEMS = 20, 65_000  # at most
SLICES_ALONE = 10  # before restarts or a beam start on other threads
BEAM, BEAM_IF_HUGE, BEAM_IF_MANY = (1 / 2, 500_000, 0), (1, 100_000, 0), (2, 100_000, 0)
BEAM_MOST_PAIRS = 2e7  # of cells within a shape, over all shapes; it looks at each to begin
BEAM_BYTES = 16 * 2**20  # with less than this for each, fewer threads run one
BEAM_MOVES_PER_CELL = 150  # to put the cells in order
BEAM_LAST_PIECES = 12  # whose space should be plump
BEAM_CELLS_COMPARED = 5000  # a larger part closes in on its first corner
CPSAT, CPSAT_WITH_GAPS, CPSAT_IF_RAGGED = (1 / 2, 1e8, 0), (1 / 2, 2e7, 0), (3, 5e6, 0)
CPSAT_TERMS, CPSAT_WORKERS = 500_000, 16  # at most
CPSAT_BYTES, CPSAT_BYTES_PER_TERM = 100 * 2**20, 2000  # the library; a term, on each worker
CPSAT_FIRST_EFFORT, CPSAT_RIM_EFFORT = 1.2, 0.3  # in its own deterministic seconds
CPSAT_MOVES_PER_EFFORT = 5e7
CPSAT_FINDING_GROWTH, CPSAT_PACKING_GROWTH = 1.5, 2.5  # luck finds, but a proof needs length

# Blocks and window repair
BLOCKS_PIECES, BLOCKS_COPIES = 30, 4  # at least: on the board, and on average of each piece
BLOCKS_CELLS_PER_SHARE, BLOCKS_MOST_SHARE = 400, 8  # on a large board, others have less hope
MOVES_BEFORE_BLOCKS = 1e6
HEAD_START, HEAD_START_PER_CELL = 3e7, 3000  # moves, for blocks on a large board
FIRST_ARGUMENTS = 100  # moves for each cell of such a board, enough to try the chessboard's
UNCUT_PIECES, SEARCHED_PIECES = 12, 50  # a block with room for so few is not cut; nor more searched
BLOCK_MOVES = 400_000  # for a block's search, at the first attempt
BLOCK_MOVES_GROWTH, BLOCK_SIZE_GROWTH = 2.5, 1.2  # from one attempt to the next
MOST_TURNED_CELLS = 20_000  # in all the shapes, to see whether a box may lie any way
MOST_SITES_PER_CELL = 8  # a sparser board is not cut
MOVES_PER_CUT, MOVES_PER_VISIT = 500, 50  # what a cut costs, and a look at one cell
WINDOW_PIECES, WINDOW_GROWTH = 10, 1.3  # that a window has room for; its growth when it fails
MOST_STALLS = 3  # meeting places at which no more gets covered
MOVES_PER_PART, MOVES_PER_PART_CELL = 5000, 150  # to set up the search of a part, block or window
PART_MOST_BITS = 4e8  # for the restarts; a larger part is not searched
WALK_IN_PART, BEAM_IN_PART = (1, 40_000, 0), (1, 400_000, 0)  # beside the restarts
PART_WALK_BYTES, PART_KEY_BITS, PART_BEAM_BYTES = 4 * 2**20, 63, 128 * 2**20

# Listing
TRIAL_LEAST_BITS, TRIAL_LEAST_BITS_WITH_GAPS = (
    26,
    21,
)  # before so long a list, each walk has a trial
TRIAL_WALK_MOVES, TRIAL_LEAD = 500_000, 3  # at most; and the lead that a rival needs
LEAST_FLOW, LEAST_FLOW_WITH_GAPS = 0.1, 0.01  # the favourite is allowed this share of plenty
MOVES_PER_LINE = 100  # a walk that needs fewer for a solution is as fast as lines can be written
DRY_MOVES_BEFORE_ARGUING = 4e6  # in which the walk found nothing
MOVES_BEFORE_GUIDING, DRY_MOVES_BEFORE_GUIDING = 150_000, 1e6  # the first few should not wait
DRY_MOVES_BEFORE_OTHERS = 10e6
GUIDES_SHARE, GUIDES_LEAST_SHARE, OTHERS_SHARE = 32, 0.5, 8  # for each share of the walk's
ENDLESS_BITS = 40  # a longer listing gets those others even without a limit
BYTES_PER_LISTED_CELL = 200  # to know a solution again, and its images

# Best packings, and the smallest size
DESCENT_SHARE = 1 / 2
FEW_SCORES = 4  # with more still open under "most-value", the climb leaps halfway
TARGET_MOVES, TARGET_MOVES_PER_CELL = 100_000, 1000  # to set up a search: the larger of the two
COLOURINGS = 1, 400_000, 0
CPSAT_IN_PACKING, BLOCKS_IN_PACKING = (1, 4e6, 0), (4, 1e6, 0)
CELLS_SOON_PACKED = 81  # on so few, the best packing comes early and the proof takes the time
PACKING_BEAM, PACKING_BEAM_IF_SMALL = (4, 1e6, 0), (1 / 2, 1e6, 0)
HEAT_MOVES_PER_CELL, HEAT_GROWTH = 5000, 3  # for each side's beam, and from one heat to the next
LARGER_SIZES = 1 / 2, 1e7, 0

# Reasons
SECONDS_TO_EXPLAIN, SECONDS_TO_SUGGEST = 0.6, 0.2  # where there is a clock
SCORES_TO_EXPLAIN = 2  # a familiar colouring seldom rules out more
TRIAL_MOVES = 1.5e6  # to solve a changed puzzle
MOVES_BEFORE_LINEAR = 3e6  # its library takes a moment to load, so a search goes first
LINEAR_OPTIONS = 12_000  # at most
LINEAR_MS_TO_REFUTE, LINEAR_MS_TO_BOUND = 500, 2000
EXACT_KNAPSACK_STEPS = 100_000  # with more, the last piece may be taken in part
SCARCE_JUNCTIONS = 1 / 3  # of the edges or corners; if more may be left, a count prunes little

# Surveys
CHOICE_MOVES = 1_000_000  # after which the walk for one choice of open cells is given up
FEW_UNSETTLED, SHARE_UNSETTLED = 8, 0.01  # with more given up than both, a sweep is quicker
SUSPECT_CHOICES = 12  # that ruled out other selections of pieces, and so are tried first
SAMPLED_SELECTIONS = 12  # that are tried on every choice, to find one that rules out many
MOVES_PER_SELECTION, MOVES_PER_NARROWING = 300_000, 1e7  # to try one alone; to try that sample
MOVES_PER_CASE = 100_000  # to set up the count of one choice
CHOICES_AT_ONCE = 256  # at most, for one thread
CHOICES_MEMORY = 0.8  # of what the graph leaves
LINKS_PER_SLICE = 100_000  # in reading that result, or selections of pieces
ROW_SAMPLES = 64  # for the forecast of a sweep by rows

# Inventing. Its kernel counts in steps, of which a core makes some 500 million a second.
STEPS_PER_MOVE = 10
INVENTING_SLICE = 20_000_000  # steps, for each worker
HARDENING_STEPS = 4e8  # for each unit of effort, from the start of the search
HARDENING_CELLS = 64  # a smaller board gets its share of those
SIZE_SPREAD = 0.15  # how far pieces of like size may be from their mean
FIRST_STALL, STALL_GROWTH = 40_000, 1.5  # vain steps for each cell squared, before a fresh start
GIVING_UP, GIVING_UP_MOST = 100_000, 3e11  # vain steps for each cell cubed, and in all
LEVEL_STALL = 20  # times as many, where a level is asked for
LEVEL_HEAT = 0.18  # a change that loses a level is kept with the chance exp(-1 / heat)
LOCKED_PENALTY = 0.6  # in levels, for a cut that does not come apart or has other assemblies

# Estimates
ESTIMATE_SECONDS = 4.0
ESTIMATE_SHARES = 0.5, 0.05, 0.2, 0.25  # for a count, a first walk, the probes, and timing the walk
SECONDS_TO_PROVE_BEST = 10.0  # under the "most" goals, unless there is a timeout
STRETCHES, LEAST_PROBES = 24, 4  # of the tree, on which the walk is timed; of the whole tree
COUNTS_FOR_A_GRAPH = 2  # in a listing, it takes about as long as so many counts
ESTIMATE_STEP_SECONDS = 0.003  # of that walk
SOLUTIONS_TO_TIME = 200  # as they are written
