/* The engine that answers from a proved formula. */
#ifndef ZERMELO_PROOF_FORMULA_ENGINE_H
#define ZERMELO_PROOF_FORMULA_ENGINE_H

#include "engine/engine.h"

extern const Engine formula_engine;

#endif
