/* Renumbers a hypothesis to match the one before it, and weighs its transitions. */
#include "common/learn/test/guided/survey.h"

#include <math.h>

/* A walk shares its steps among a state's targets, not its symbols, and shuns the targets that many
 * transitions lead to, which are error states. A state's loops together weigh this much. */
static const double LOOPS_TO_WALK = 0.3;
static const double CROWD_POWER = 1.3;
/* A dead end is walked more than its sink deserves, and shares this with its peers. */
static const double DEAD_END_TO_WALK = 0.07;
/* A transition is suspect in inverse proportion to its peers, and a loop this much. */
static const double LOOP_TO_SUSPECT = 0.5;
/* Of that, what is left to a transition into a sink that is no dead end. */
static const double REFUSAL_TO_SUSPECT = 0.2;
/* A loop on a symbol that acts elsewhere more likely hides a change than one on an idle symbol. */
static const double ACTIVITY_POWER = 0.5;
static const double LEAST_ACTIVITY = 0.2;

/* In a protocol about a third of the transitions lead to different states. This power of that share
 * is next to nothing. */
static const double MIXING_POWER = 6;

static void fill(sb_ids *ids, size_t count, uint32_t value) {
    sb_vec_resize(ids, count);
    for (size_t i = 0; i < count; i++)
        ids->items[i] = value;
}

/* Lists the reachable states breadth first, each with the transition that first reaches it. */
static void find_entries(const sb_machine *machine, sb_ids *order, sb_ids *entry) {
    fill(entry, machine->size, SB_NONE);
    order->count = 0;
    sb_vec_push(order, machine->start);
    for (size_t i = 0; i < order->count; i++)
        for (uint32_t symbol = 0; symbol < machine->inputs; symbol++) {
            uint32_t transition = order->items[i] * machine->inputs + symbol;
            uint32_t target = machine->next.items[transition];
            if (target != machine->start && entry->items[target] == SB_NONE) {
                entry->items[target] = transition;
                sb_vec_push(order, target);
            }
        }
}

/* For each of the survey's states, the state of `other` that its access string reaches. */
static sb_ids match_states(const sb_survey *survey, const sb_machine *other) {
    sb_ids matches = {0};
    fill(&matches, survey->machine.size, other->start);
    for (size_t i = 1; i < survey->order.count; i++) {
        uint32_t state = survey->order.items[i], entry = survey->entry.items[state];
        uint32_t source = matches.items[entry / other->inputs];
        matches.items[state] = sb_machine_next(other, source)[entry % other->inputs];
    }
    return matches;
}

/* Each old number goes to the state that its access string now reaches, unless a shorter one has
 * been there. The other states take the numbers left. */
static sb_ids choose_numbers(const sb_survey *old, const sb_machine *hypothesis,
                             const sb_ids *reachable) {
    sb_ids numbers = {0}, heirs = match_states(old, hypothesis);
    fill(&numbers, hypothesis->size, SB_NONE);
    bool *taken = sb_alloc(reachable->count, sizeof *taken);
    for (size_t i = 0; i < old->order.count; i++) {
        uint32_t number = old->order.items[i];
        if (number < reachable->count && numbers.items[heirs.items[number]] == SB_NONE) {
            numbers.items[heirs.items[number]] = number;
            taken[number] = true;
        }
    }
    for (uint32_t i = 0, spare = 0; i < reachable->count; i++) {
        if (numbers.items[reachable->items[i]] != SB_NONE)
            continue;
        while (taken[spare])
            spare++;
        numbers.items[reachable->items[i]] = spare++;
    }
    free(taken);
    sb_vec_free(&heirs);
    return numbers;
}

static sb_machine renumbered(const sb_survey *old, const sb_machine *hypothesis) {
    sb_ids reachable = {0};
    sb_machine_reach(hypothesis, &reachable);
    sb_ids numbers = choose_numbers(old, hypothesis, &reachable);
    sb_machine machine = sb_machine_new(hypothesis->kind, hypothesis->inputs);
    sb_machine_resize(&machine, (uint32_t)reachable.count);
    machine.start = numbers.items[hypothesis->start];
    for (size_t i = 0; i < reachable.count; i++) {
        uint32_t state = reachable.items[i],
                 *next = sb_machine_next(&machine, numbers.items[state]);
        for (uint32_t symbol = 0; symbol < machine.inputs; symbol++)
            next[symbol] = numbers.items[sb_machine_next(hypothesis, state)[symbol]];
        memcpy(sb_machine_labels(&machine, numbers.items[state]),
               sb_machine_labels(hypothesis, state), machine.label_width * sizeof(uint32_t));
    }
    sb_vec_free(&reachable);
    sb_vec_free(&numbers);
    return machine;
}

/* A new state's twin is where the old hypothesis went on the new state's access string. */
static void note_twins(sb_survey *survey, const sb_machine *old) {
    sb_vec_resize(&survey->twin, survey->machine.size);
    if (!old->size)
        return;
    sb_ids matches = match_states(survey, old);
    for (uint32_t state = 0; state < survey->machine.size; state++) {
        uint32_t *twin = &survey->twin.items[state];
        *twin = SB_MIN(state < old->size ? *twin : matches.items[state], survey->machine.size - 1);
    }
    sb_vec_free(&matches);
}

static void measure_depth(sb_survey *survey) {
    uint32_t *depths = sb_alloc(survey->machine.size, sizeof *depths);
    survey->mean_depth = 0;
    for (size_t i = 1; i < survey->order.count; i++) {
        uint32_t state = survey->order.items[i];
        depths[state] = depths[survey->entry.items[state] / survey->machine.inputs] + 1;
        survey->mean_depth += (double)depths[state] / survey->machine.size;
    }
    free(depths);
}

/* A live system's outputs are numbered as they come, and a file's in another order. Numbered by
 * their first transition, they give the same tests either way. */
static uint32_t number_label(sb_map *numbers, uint32_t label, uint32_t transition) {
    uint32_t *number = sb_map_at(numbers, label);
    return *number = SB_MIN(*number, transition);
}

/* Notes labels and sinks. Gives each state's count of transitions from other states. */
static uint32_t *read_rows(sb_survey *survey) {
    const sb_machine *machine = &survey->machine;
    uint32_t *crowds = sb_alloc(machine->size, sizeof *crowds);
    sb_map numbers = {0};
    sb_vec_resize(&survey->shown, machine->next.count);
    sb_vec_resize(&survey->is_sink, machine->size);
    for (uint32_t state = 0, transition = 0; state < machine->size; state++) {
        bool is_sink = true;
        for (uint32_t symbol = 0; symbol < machine->inputs; symbol++, transition++) {
            uint32_t target = machine->next.items[transition];
            survey->shown.items[transition] =
                number_label(&numbers, sb_step_label(machine, state, symbol), transition);
            crowds[target] += target != state;
            is_sink &= target == state;
        }
        survey->is_sink.items[state] = is_sink;
    }
    sb_map_free(&numbers);
    return crowds;
}

/* Keys share a bucket now and then, which only blurs a weight. */
static uint32_t bucket_of(const sb_survey *survey, uint32_t key, uint32_t transition) {
    uint64_t buckets = survey->alike_starts.count - 2;
    return (uint32_t)(sb_mix(key, survey->shown.items[transition]) * buckets >> 32);
}

static void count_peers(sb_survey *survey) {
    const sb_machine *machine = &survey->machine;
    uint32_t *counts = sb_alloc(survey->alike_starts.count, sizeof *counts);
    sb_vec_resize(&survey->peers, machine->next.count);
    uint32_t *peers = survey->peers.items;
    for (uint32_t state = 0, transition = 0; state < machine->size; state++)
        for (uint32_t symbol = 0; symbol < machine->inputs; symbol++, transition++) {
            peers[transition] = bucket_of(survey, machine->next.items[transition], transition);
            counts[peers[transition]] += machine->next.items[transition] != state;
        }
    for (size_t transition = 0; transition < machine->next.count; transition++)
        peers[transition] = counts[peers[transition]];
    free(counts);
}

/* A counting sort. The starts are counted two places on, and filling moves them back by one. */
static void list_alike(sb_survey *survey) {
    const sb_machine *machine = &survey->machine;
    uint32_t *starts = survey->alike_starts.items;
    sb_ids live = {0};
    for (uint32_t transition = 0; transition < machine->next.count; transition++)
        if (!survey->is_sink.items[machine->next.items[transition]]) {
            sb_vec_push(&live, transition);
            starts[bucket_of(survey, transition % machine->inputs, transition) + 2]++;
        }
    for (size_t i = 1; i < survey->alike_starts.count; i++)
        starts[i] += starts[i - 1];
    sb_vec_resize(&survey->alike, live.count);
    for (size_t i = 0; i < live.count; i++) {
        uint32_t bucket = bucket_of(survey, live.items[i] % machine->inputs, live.items[i]);
        survey->alike.items[starts[bucket + 1]++] = live.items[i];
    }
    sb_vec_free(&live);
}

static void list_live_symbols(sb_survey *survey) {
    uint32_t inputs = survey->machine.inputs;
    bool *is_live = sb_alloc(inputs, sizeof *is_live);
    for (size_t i = 0; i < survey->alike.count; i++)
        is_live[survey->alike.items[i] % inputs] = true;
    survey->live_symbols.count = 0;
    for (uint32_t symbol = 0; symbol < inputs; symbol++)
        if (is_live[symbol])
            sb_vec_push(&survey->live_symbols, symbol);
    free(is_live);
}

static void measure_activity(sb_survey *survey, const uint32_t *crowds) {
    const sb_machine *machine = &survey->machine;
    survey->activity.count = 0;
    sb_vec_resize(&survey->activity, machine->inputs);
    float *activity = survey->activity.items;
    for (uint32_t state = 0; state < machine->size; state++)
        for (uint32_t symbol = 0; symbol < machine->inputs; symbol++) {
            uint32_t target = sb_machine_next(machine, state)[symbol];
            activity[symbol] += target == state ? 0 : 1 / (float)crowds[target];
        }
    /* Each state that another leads to has added 1 in all. */
    double mean = (double)machine->size / machine->inputs;
    for (uint32_t symbol = 0; symbol < machine->inputs; symbol++)
        activity[symbol] = (float)pow(
            (activity[symbol] / mean + LEAST_ACTIVITY) / (1 + LEAST_ACTIVITY), ACTIVITY_POWER);
}

/* `ways` is zeroed room, by state; `appeal` is each state's as a target. */
static void weigh_row(sb_survey *survey, uint32_t state, uint32_t *ways, const float *appeal) {
    const sb_machine *machine = &survey->machine;
    const uint32_t *next = sb_machine_next(machine, state);
    uint32_t first = state * machine->inputs;
    for (uint32_t symbol = 0; symbol < machine->inputs; symbol++)
        if (!ways[next[symbol]]++ && next[symbol] != state)
            sb_vec_push(&survey->moves, first + symbol);
    sb_vec_push(&survey->move_starts, (uint32_t)survey->moves.count);
    double walk = 0, suspect = 0;
    for (uint32_t symbol = 0; symbol < machine->inputs; symbol++) {
        uint32_t target = next[symbol], peers = survey->peers.items[first + symbol];
        if (target == state) {
            walk += LOOPS_TO_WALK * survey->activity.items[symbol] / ways[target];
            suspect += LOOP_TO_SUSPECT * survey->activity.items[symbol];
        } else {
            bool refuses = survey->is_sink.items[target] && peers > machine->size;
            walk += survey->is_sink.items[target] && !refuses
                        ? DEAD_END_TO_WALK / peers
                        : appeal[target] / (float)ways[target];
            suspect += (refuses ? REFUSAL_TO_SUSPECT : 1) / peers;
        }
        survey->to_walk.items[first + symbol] = (float)walk;
        survey->to_suspect.items[first + symbol] = (float)suspect;
    }
    for (uint32_t symbol = 0; symbol < machine->inputs; symbol++)
        ways[next[symbol]] = 0;
}

static void weigh_transitions(sb_survey *survey, const uint32_t *crowds) {
    const sb_machine *machine = &survey->machine;
    uint32_t *ways = sb_alloc(machine->size, sizeof *ways);
    float *appeal = sb_alloc(machine->size, sizeof *appeal);
    for (uint32_t state = 0; state < machine->size; state++)
        appeal[state] = (float)pow(crowds[state] + 1, -CROWD_POWER);
    sb_vec_resize(&survey->to_walk, machine->next.count);
    sb_vec_resize(&survey->to_suspect, machine->next.count);
    survey->moves.count = 0;
    fill(&survey->move_starts, 1, 0);
    for (uint32_t state = 0; state < machine->size; state++)
        weigh_row(survey, state, ways, appeal);
    survey->mixing = pow((double)survey->moves.count / (double)machine->next.count, MIXING_POWER);
    free(ways);
    free(appeal);
}

static int by_doubt(const void *first, const void *second) {
    const sb_dead_end *a = first, *b = second;
    if (a->doubt != b->doubt)
        return a->doubt > b->doubt ? -1 : 1;
    return a->transition < b->transition ? -1 : 1;
}

/* A dead end is in doubt as far as its output elsewhere leads on to live states. */
static void list_dead_ends(sb_survey *survey) {
    const sb_machine *machine = &survey->machine;
    uint32_t *live = sb_alloc(survey->alike_starts.count, sizeof *live);
    for (size_t i = 0; i < survey->alike.count; i++)
        live[bucket_of(survey, 0, survey->alike.items[i])]++;
    survey->dead_ends.count = 0;
    for (uint32_t transition = 0; transition < machine->next.count; transition++) {
        uint32_t peers = survey->peers.items[transition], target = machine->next.items[transition];
        if (peers > machine->size || !survey->is_sink.items[target] ||
            target == transition / machine->inputs)
            continue;
        float others = 1 + (float)live[bucket_of(survey, 0, transition)];
        sb_vec_push(&survey->dead_ends, {transition, others / (others + (float)peers)});
    }
    if (survey->dead_ends.count)
        qsort(survey->dead_ends.items, survey->dead_ends.count, sizeof(sb_dead_end), by_doubt);
    free(live);
}

void sb_survey_update(sb_survey *survey, const sb_machine *hypothesis) {
    enum {
        LEAST_BUCKETS = 4096
    };
    sb_machine old = survey->machine;
    survey->machine = renumbered(survey, hypothesis);
    find_entries(&survey->machine, &survey->order, &survey->entry);
    note_twins(survey, &old);
    sb_machine_free(&old);
    measure_depth(survey);

    uint32_t *crowds = read_rows(survey);
    fill(&survey->alike_starts, LEAST_BUCKETS + survey->machine.next.count, 0);
    count_peers(survey);
    list_alike(survey);
    list_dead_ends(survey);
    list_live_symbols(survey);
    measure_activity(survey, crowds);
    weigh_transitions(survey, crowds);
    free(crowds);
}

void sb_survey_free(sb_survey *survey) {
    sb_ids *lists[] = {&survey->order,        &survey->entry,       &survey->twin,  &survey->shown,
                       &survey->live_symbols, &survey->peers,       &survey->moves, &survey->alike,
                       &survey->move_starts,  &survey->alike_starts};
    for (size_t i = 0; i < SB_COUNT(lists); i++)
        sb_vec_free(lists[i]);
    sb_vec_free(&survey->is_sink);
    sb_vec_free(&survey->dead_ends);
    sb_vec_free(&survey->to_walk);
    sb_vec_free(&survey->to_suspect);
    sb_vec_free(&survey->activity);
    sb_machine_free(&survey->machine);
}

uint32_t sb_draw_weighted(sb_random *random, const float *sums, uint32_t count) {
    double mark = sb_random_unit(random) * sums[count - 1];
    uint32_t low = 0, high = count - 1;
    while (low < high) {
        uint32_t middle = (low + high) / 2;
        if (sums[middle] > mark)
            high = middle;
        else
            low = middle + 1;
    }
    return low;
}

uint32_t sb_survey_draw_alike(const sb_survey *survey, uint32_t transition, sb_random *random) {
    const uint32_t *starts = survey->alike_starts.items +
                             bucket_of(survey, transition % survey->machine.inputs, transition);
    if (starts[0] == starts[1])
        return (uint32_t)sb_random_below(random, survey->machine.next.count);
    return survey->alike.items[starts[0] + sb_random_below(random, starts[1] - starts[0])];
}
