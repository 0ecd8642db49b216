#include "plan.hpp"

#include <algorithm>
#include <map>
#include <numeric>

namespace tilefit {
namespace {

// More than these would take too long for a search that must be able to stop in 0.2 s.
constexpr int max_pocket_trials = 1'000'000;
constexpr std::size_t max_table_bytes = std::size_t{64} << 20;

struct Entry {
    int option, weight;
};

// The options of a cover, each at the step of its first cell.
struct Schedule {
    std::vector<int> order, step_of, turns;
    std::vector<std::vector<Entry>> entries;
    std::vector<int> first_reached;  // for each step, the first whose moves cover its cell
    std::vector<int> deadline;       // for each piece, the last step that can place it
    std::vector<int> anchors;        // the anchor's options, latest first
    int window_bits = 1;

    int first_step(const Cover& cover, const Option& option) const {
        int first = cover.cell_count;
        for (int cell : cover.cells_of(option)) first = std::min(first, step_of[cell]);
        return first;
    }
};

// The size of an anchor placement's orbit if it is the earliest there, and otherwise 0.
int anchor_weight(const Cover& cover, const Schedule& schedule, const Option& option) {
    const Problem& problem = *cover.problem;
    const int start = schedule.first_step(cover, option);
    int unchanged = 1;
    for (const Symmetry& symmetry : problem.symmetries) {
        int image_start = cover.cell_count;
        for (int cell : cover.cells_of(option))
            image_start = std::min(image_start, schedule.step_of[symmetry.cells[cell]]);
        const Placement image = problem.image(symmetry, option.placement);
        if (std::pair{image_start, image} < std::pair{start, option.placement}) return 0;
        unchanged += image == option.placement;
    }
    return static_cast<int>(problem.symmetries.size() + 1) / unchanged;
}

std::vector<int> options_in_trial_order(const Cover& cover, const std::vector<int>& turns) {
    std::vector<int> options(cover.options.size());
    std::iota(options.begin(), options.end(), 0);
    const auto rank = [&](int i) { return turns[cover.options[i].placement.orientation]; };
    if (!std::ranges::is_sorted(options, {}, rank)) std::ranges::stable_sort(options, {}, rank);
    return options;
}

Schedule make_schedule(const Cover& cover, const std::vector<int>& order, std::uint64_t seed) {
    const int steps = cover.cell_count;
    Schedule schedule;
    schedule.order = order;
    schedule.step_of.resize(steps);
    for (int step = 0; step < steps; ++step) schedule.step_of[order[step]] = step;
    schedule.entries.resize(steps);
    schedule.first_reached.assign(steps, steps);
    schedule.deadline.assign(cover.stock.size(), -1);
    schedule.turns = cover.problem->trial_turns(seed);
    for (int index : options_in_trial_order(cover, schedule.turns)) {
        const Option& option = cover.options[index];
        const bool anchored = option.piece == cover.anchor;
        const int weight = anchored ? anchor_weight(cover, schedule, option) : 1;
        if (weight == 0) continue;
        if (anchored) schedule.anchors.push_back(index);
        const int start = schedule.first_step(cover, option);
        schedule.entries[start].push_back({index, weight});
        schedule.deadline[option.piece] = std::max(schedule.deadline[option.piece], start);
        for (int cell : cover.cells_of(option)) {
            const int step = schedule.step_of[cell];
            schedule.first_reached[step] = std::min(schedule.first_reached[step], start);
            schedule.window_bits = std::max(schedule.window_bits, step - start + 1);
        }
    }
    std::ranges::stable_sort(schedule.anchors, std::greater{}, [&](int index) {
        return schedule.first_step(cover, cover.options[index]);
    });
    return schedule;
}

template <class Key> class Compiler {
  public:
    Compiler(Plan& plan, const Schedule& schedule)
        : plan_(plan), cover_(*plan.cover), schedule_(schedule),
          tables_(plan.tables.emplace<Tables<Key>>()), counter_of_(cover_.stock.size()),
          smallest_on_(cover_.cell_count, widest_bits) {
        for (const Counter& counter : plan.counters)
            (counter.piece == quota_piece ? quota_ : counter_of_[counter.piece]) = &counter;
        for (const Option& option : cover_.options)
            for (int cell : cover_.cells_of(option))
                smallest_on_[cell] = std::min(smallest_on_[cell], option.size);
    }

    bool compile(std::size_t memory) {
        const int last_bit = plan_.key_bits - 1;
        tables_.slices =
            last_bit / word_bits * slices_per_word + last_bit % word_bits / slice_bits + 1;
        tables_.window = Key::lowest(plan_.window_bits);
        for (const Counter& counter : plan_.counters)
            tables_.start = tables_.start + number_at(counter.start(), counter.first);
        tables_.moves.reserve(cover_.options.size());

        // Steps with the same tests share their tables, so a long strip costs no more than a short.
        std::map<Questions, std::size_t> first_page;
        std::vector<std::size_t> step_pages;
        std::size_t pages = 0;
        const std::size_t page_size = tables_.slices * slice_values;
        for (int step = 0; step <= plan_.last_step(); ++step) {
            const Move<Key>* moves = tables_.moves.data() + tables_.moves.size();
            Questions questions = step < plan_.last_step() ? questions_at(step) : anything();
            const int count = questions.pages();
            const auto [place, fresh] = first_page.try_emplace(std::move(questions), pages);
            if (fresh) pages += count;
            step_pages.push_back(place->second);
            tables_.steps.push_back({nullptr, moves, count});
            const std::size_t table_bytes = pages * page_size * sizeof(Tests);
            plan_.bytes = table_bytes + tables_.moves.capacity() * sizeof(Move<Key>);
            if (table_bytes > max_table_bytes || plan_.bytes > memory) return false;
        }

        tables_.entries.reset(new Tests[pages * page_size]);
        for (const auto& [questions, first] : first_page)
            for (int page = 0; page < questions.pages(); ++page)
                fill_page(questions, page, &tables_.entries[(first + page) * page_size]);
        for (std::size_t step = 0; step < step_pages.size(); ++step)
            tables_.steps[step].tables = &tables_.entries[step_pages[step] * page_size];
        return true;
    }

  private:
    struct Pattern {
        Key clear, set;
        friend auto operator<=>(const Pattern& a, const Pattern& b) {
            return std::tie(a.clear.words, a.set.words) <=> std::tie(b.clear.words, b.set.words);
        }
    };

    struct Questions {
        std::vector<Pattern> moves, rooms, pockets;
        int pages() const { return std::max<int>(1, (moves.size() + word_bits - 1) / word_bits); }
        auto operator<=>(const Questions&) const = default;
    };

    static Key number_at(int number, int first_bit) {
        return Key{{static_cast<Word>(number)}} << first_bit;
    }

    static Questions anything() { return {{Pattern{}}, {Pattern{}}, {}}; }

    // The part of an option that lies within a step's window.
    Key window_bits_of(const Option& option, int step) const {
        Key bits;
        for (int cell : cover_.cells_of(option))
            if (const int bit = schedule_.step_of[cell] - step; bit < plan_.window_bits)
                bits.set(bit);
        return bits;
    }

    Questions questions_at(int step) {
        Key overdue;
        for (const Counter& counter : plan_.counters)
            if (&counter != quota_ && counter.min == counter.max &&
                schedule_.deadline[counter.piece] < step)
                overdue.set(counter.spent_bit());
        Questions questions{{}, rooms_at(step), pockets_at(step)};
        questions.moves.reserve(schedule_.entries[step].size());
        for (const auto [index, weight] : schedule_.entries[step]) {
            const Option& option = cover_.options[index];
            Key change = window_bits_of(option, step), blockers = change;
            const auto count = [&](const Counter* counter, int copies) {
                if (!counter || copies == 0) return;
                change = change | number_at(copies, counter->first);
                blockers.set(counter->spent_bit());
            };
            count(counter_of_[option.piece], option.copies);
            count(quota_, option.members);
            tables_.moves.push_back({change, static_cast<std::int16_t>(weight),
                                     static_cast<std::int16_t>(option.piece), index});
            questions.moves.push_back({blockers, overdue});
        }
        return questions;
    }

    std::vector<Pattern> rooms_at(int step) const {
        const Counter* counter = cover_.anchor >= 0 ? counter_of_[cover_.anchor] : nullptr;
        if (!counter || counter->min == 0) return {Pattern{}};
        std::vector<Pattern> rooms{{Key{}, number_at(1, counter->spent_bit())}};
        for (int index : schedule_.anchors) {
            const Option& option = cover_.options[index];
            if (schedule_.first_step(cover_, option) < step) break;
            if (rooms.size() == room_guards) return {Pattern{}};
            rooms.push_back({window_bits_of(option, step), Key{}});
        }
        return rooms;
    }

    // Pockets of one cell, then of two, that earlier moves can wall in and no option can fill.
    std::vector<Pattern> pockets_at(int step) const {
        std::vector<Pattern> pockets;
        if (cover_.neighbours.empty() || plan_.last_step() * plan_.window_bits > max_pocket_trials)
            return pockets;
        const auto add = [&](std::initializer_list<int> cells) {
            Pattern pocket;
            bool unfillable = false;
            for (int cell : cells) {
                unfillable |= smallest_on_[cell] > std::ssize(cells);
                for (int wall : cover_.neighbours[cell]) {
                    if (wall < 0 || std::ranges::find(cells, wall) != cells.end()) continue;
                    const int at = schedule_.step_of[wall];
                    if (at < step) continue;
                    if (at == step || schedule_.first_reached[at] >= step) return;
                    pocket.set.set(at - step);
                }
                pocket.clear.set(schedule_.step_of[cell] - step);
            }
            if (unfillable && pockets.size() < word_bits - room_guards) pockets.push_back(pocket);
        };
        // A pocket at the step's own cell needs no guard: no move fits there.
        const int end = std::min(step + plan_.window_bits, plan_.last_step());
        for (int at = step + 1; at < end; ++at) add({schedule_.order[at]});
        for (int at = step + 1; at < end; ++at)
            for (int other : cover_.neighbours[schedule_.order[at]])
                if (other >= 0 && schedule_.step_of[other] > at && schedule_.step_of[other] < end)
                    add({schedule_.order[at], other});
        return pockets;
    }

    void fill_page(const Questions& questions, int page, Tests* entries) const {
        constexpr int key_bits = sizeof(Key) * 8;
        Tests asked{}, fail_if_set[key_bits]{}, fail_if_clear[key_bits]{};
        const auto ask = [&](const Pattern& pattern, Tests test) {
            asked |= test;
            pattern.clear.for_each([&](int bit) { fail_if_set[bit] |= test; });
            pattern.set.for_each([&](int bit) { fail_if_clear[bit] |= test; });
        };
        for (int i = 0; i < word_bits && page * word_bits + i < std::ssize(questions.moves); ++i)
            ask(questions.moves[page * word_bits + i], Tests{Word{1} << i, 0});
        for (int i = 0; i < std::ssize(questions.rooms); ++i)
            ask(questions.rooms[i], Tests{0, Word{1} << i});
        for (int i = 0; i < std::ssize(questions.pockets); ++i)
            ask(questions.pockets[i], Tests{0, Word{1} << (room_guards + i)});

        for (int slice = 0; slice < tables_.slices; ++slice, entries += slice_values) {
            const int offset = slice % slices_per_word * slice_bits;
            const int first = slice / slices_per_word * word_bits + offset;
            entries[0] = asked;
            for (int bit = 0; bit < slice_bits && offset + bit < word_bits; ++bit)
                for (int low = 0; low < 1 << bit; ++low) {
                    entries[low | 1 << bit] = entries[low] & ~fail_if_set[first + bit];
                    entries[low] &= ~fail_if_clear[first + bit];
                }
        }
    }

    Plan& plan_;
    const Cover& cover_;
    const Schedule& schedule_;
    Tables<Key>& tables_;
    std::vector<const Counter*> counter_of_;
    const Counter* quota_ = nullptr;
    std::vector<int> smallest_on_;  // for each cell, the size of its smallest option
};

}  // namespace

std::vector<Word> describe(const Plan& plan) {
    std::vector<Word> words;
    const auto add = [&](auto... values) { (words.push_back(static_cast<Word>(values)), ...); };
    add(plan.window_bits, plan.key_bits, plan.cover->anchor, plan.cover->folded);
    for (const auto [piece, first, bits, min, max] : plan.counters)
        add(piece, first, bits, min, max);
    for (int step : plan.step_of) add(step);
    for (int turn : plan.turns) add(turn);
    std::visit(
        [&](const auto& tables) {
            for (Word word : tables.start.words) add(word);
            for (const auto& step : tables.steps) add(step.moves - tables.moves.data());
            for (const auto& move : tables.moves) {
                const Placement placement = plan.cover->options[move.option].placement;
                add(move.weight, move.piece, placement.orientation, placement.cell);
                for (Word word : move.change.words) add(word);
            }
        },
        plan.tables);
    return words;
}

std::shared_ptr<Plan> make_plan(std::shared_ptr<const Cover> cover, const std::vector<int>& order,
                                std::uint64_t seed, std::size_t memory, int max_key_bits) {
    const Schedule schedule = make_schedule(*cover, cover->cells_in(order), seed);
    auto plan = std::make_shared<Plan>();
    plan->cover = cover;
    plan->key_bits = plan->window_bits = schedule.window_bits;
    plan->step_of = schedule.step_of;
    plan->turns = schedule.turns;
    const auto add_counter = [&](int piece, int min, int max) {
        if (max == 0) return;
        const int bits = std::bit_width(static_cast<unsigned>(max - 1));
        plan->counters.push_back({piece, plan->key_bits, bits, min, max});
        plan->key_bits += bits + 1;
    };
    for (int piece = 0; piece < std::ssize(cover->stock); ++piece)
        if (const Stock& stock = cover->stock[piece]; stock.counted)
            add_counter(piece, stock.min, stock.max);
    add_counter(quota_piece, cover->problem->quota, cover->problem->quota);
    // A full window needs a bit above it, for the search for the next empty cell to end on.
    plan->key_bits = std::max(plan->key_bits, plan->window_bits + 1);
    if (plan->key_bits > std::min(max_key_bits, widest_bits)) return nullptr;

    plan->frontier.assign(cover->cell_count, 0);
    for (int step = 0; step < cover->cell_count; ++step)
        for (int from = schedule.first_reached[step] + 1; from < step; ++from)
            ++plan->frontier[from];
    const bool fits = with_width(plan->key_bits, [&]<class Key>(Key) {
        return Compiler<Key>(*plan, schedule).compile(memory);
    });
    return fits ? plan : nullptr;
}

}  // namespace tilefit
