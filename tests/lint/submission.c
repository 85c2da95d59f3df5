#include "emit/support/read_any.h"
