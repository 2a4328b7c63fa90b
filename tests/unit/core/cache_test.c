#include "common/oracle/cache.h"
#include "common/oracle/counter.h"
#include "common/oracle/local.h"
#include "tests/support/machines.h"
#include "tests/support/test.h"

/* A cached teacher beside a bare one. */
typedef struct {
    sb_error error;
    sb_target *target;
    sb_tally tally;
    sb_oracle *bare, *local, *counter, *cache;
    sb_words words, answers, wanted;
} rig;

static void set_up(rig *r, const char *shape, bool prefix_labels, uint64_t budget) {
    sb_model model = test_generated(shape, 1);
    sb_rules rules = sb_rules_default();
    sb_key key = sb_key_from_seed(1);
    rules.prefix_labels = prefix_labels;
    rules.budget = budget;
    *r = (rig){.target = sb_target_new(&model, &rules)};
    r->bare = sb_local_oracle_new(r->target, &key, 1, &r->error);
    r->local = sb_local_oracle_new(r->target, &key, 1, &r->error);
    r->counter = sb_counter_new(r->local, &r->tally, NULL);
    r->cache = sb_cache_new(r->counter);
}

static void tear_down(rig *r) {
    sb_oracle *layers[] = {r->cache, r->counter, r->local, r->bare};
    for (size_t i = 0; i < SB_COUNT(layers); i++)
        layers[i]->free(layers[i]);
    sb_words_free(&r->words);
    sb_words_free(&r->answers);
    sb_words_free(&r->wanted);
    sb_target_free(r->target);
}

/* Words over a and b end with a comma; a leading + continues the last. */
static sb_status ask(rig *r, const char *words) {
    sb_words_clear(&r->words);
    for (bool continued = false; *words; words++) {
        if (*words == 'a' || *words == 'b')
            sb_vec_push(&r->words.symbols, (sb_symbol)(*words - 'a'));
        if (*words == ',')
            sb_words_end(&r->words);
        if (*words == ',' && continued)
            sb_words_mark_continued(&r->words);
        continued = *words == '+' || (continued && *words != ',');
    }
    return sb_oracle_ask(r->cache, &r->words, &r->answers);
}

static void draw_batch(sb_words *words, sb_random *random) {
    bool may_continue = sb_random_below(random, 2);
    sb_words_clear(words);
    for (size_t count = sb_random_below(random, 20); count; count--) {
        for (size_t length = sb_random_below(random, 7); length; length--)
            sb_vec_push(&words->symbols, (sb_symbol)sb_random_below(random, 2));
        sb_words_end(words);
        if (may_continue && sb_random_below(random, 2))
            sb_words_mark_continued(words);
    }
}

static void the_cache_changes_no_answer(void **state) {
    (void)state;
    sb_random random = sb_random_from(sb_key_from_seed(1));
    for (int round = 0; round < 90; round++) {
        rig r;
        set_up(&r, round % 3 ? "dfa:n=9,k=2" : "mealy:n=9,k=2,outputs=3", round % 3 == 1,
               SB_UNLIMITED);
        for (int batch = 0; batch < 100; batch++) {
            draw_batch(&r.words, &random);
            assert_ok(sb_oracle_ask(r.cache, &r.words, &r.answers), &r.error);
            assert_ok(sb_oracle_ask(r.bare, &r.words, &r.wanted), &r.error);
            assert_int_equal(sb_words_count(&r.answers), sb_words_count(&r.words));
            for (size_t i = 0; i < sb_words_count(&r.words); i++)
                assert_true(sb_word_equal(sb_words_at(&r.answers, i), sb_words_at(&r.wanted, i)));
        }
        tear_down(&r);
    }
}

static void a_word_is_paid_for_once(void **state) {
    (void)state;
    rig r;
    set_up(&r, "dfa:n=9,k=2", false, SB_UNLIMITED);
    assert_ok(ask(&r, "ab,,ab,a,"), &r.error);
    assert_ok(ask(&r, "a,+b,,"), &r.error);
    assert_int_equal(r.tally.counts.membership, 3);
    assert_int_equal(r.tally.round_trips, 1);
    tear_down(&r);
}

static void prefixes_are_free_and_continuations_save_resets(void **state) {
    (void)state;
    rig r;
    set_up(&r, "mealy:n=9,k=2,outputs=3", false, SB_UNLIMITED);
    assert_ok(ask(&r, "a,ab,abb,,"), &r.error);
    assert_memory_equal(&r.tally.counts, (&(sb_counts){1, 1, 3}), sizeof(sb_counts));
    assert_ok(ask(&r, "ab,"), &r.error);
    assert_ok(ask(&r, "+ba,"), &r.error);
    assert_memory_equal(&r.tally.counts, (&(sb_counts){1, 1, 4}), sizeof(sb_counts));
    assert_ok(ask(&r, "a,+a,"), &r.error);
    assert_memory_equal(&r.tally.counts, (&(sb_counts){2, 2, 6}), sizeof(sb_counts));
    tear_down(&r);
}

static void a_spent_budget_answers_what_it_can(void **state) {
    (void)state;
    for (int mealy = 0; mealy < 2; mealy++) {
        rig r;
        set_up(&r, mealy ? "mealy:n=9,k=2,outputs=3" : "dfa:n=9,k=2", false, 2);
        assert_int_equal(ask(&r, "aa,ab,aa,ba,bb,"), SB_BUDGET);
        assert_int_equal(sb_words_count(&r.answers), 3);
        assert_int_equal(ask(&r, "ab,aa,"), SB_OK);
        assert_int_equal(ask(&r, "ba,"), SB_BUDGET);
        assert_int_equal(r.tally.counts.membership, 2);
        tear_down(&r);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_cache_changes_no_answer),
        cmocka_unit_test(a_word_is_paid_for_once),
        cmocka_unit_test(prefixes_are_free_and_continuations_save_resets),
        cmocka_unit_test(a_spent_budget_answers_what_it_can),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
