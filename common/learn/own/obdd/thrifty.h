/* `thrifty`, for what is built on it. */
#pragma once

#include "common/learn/learner.h"

extern const sb_learner sb_learner_thrifty;
