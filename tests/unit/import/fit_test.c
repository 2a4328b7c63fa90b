/* A source as a hypothesis for a task whose inputs it does not all mention. */
#include "client/import/source.h"
#include "tests/support/test.h"

static sb_source load(const char *source, const char *order) {
    sb_source loaded;
    sb_error error;
    assert_ok(sb_source_load(source, &(sb_source_options){.order = order}, &loaded, &error),
              &error);
    return loaded;
}

/* `task` is the same behaviour, written out over all the inputs. */
static void assert_fits(sb_source guess, sb_source task) {
    sb_error error;
    sb_machine machine;
    assert_ok(sb_source_fit(&guess, &task.model.signature, &error), &error);
    assert_ok(sb_model_translate(&guess.model, &task.model.signature, &machine, &error), &error);
    assert_true(sb_machine_identical(&machine, &task.model.machine));
    sb_machine_free(&machine);
    sb_source_free(&guess);
    sb_source_free(&task);
}

static void a_dfa_rejects_the_symbols_that_it_lacks(void **state) {
    (void)state;
    assert_fits(load("regex:(bb)*", NULL), load("regex:(bb)*|[ac]∅", NULL));
}

static void a_formula_takes_the_order_of_the_task(void **state) {
    (void)state;
    assert_fits(load("formula:a & !c", NULL), load("formula:a & !c", "c,b,a"));
}

static void unnamed_variables_count_from_x0(void **state) {
    (void)state;
    sb_source task = load("formula:x2 & !x0", "x0,x1,x2");
    sb_names_free(&task.model.signature.input_names);
    assert_fits(load("formula:x2 & !x0", NULL), task);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_dfa_rejects_the_symbols_that_it_lacks),
        cmocka_unit_test(a_formula_takes_the_order_of_the_task),
        cmocka_unit_test(unnamed_variables_count_from_x0),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
