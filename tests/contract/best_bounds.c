#include "tests/contract/bounds.h"

const learner_bounds best_bounds[] = {
    {0},
};
