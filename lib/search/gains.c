#include "search/gains.h"

#define NAMED(name) name##_double
#define REAL double
#include "search/gains_defined.h"

#define NAMED(name) name##_float
#define REAL float
#include "search/gains_defined.h"
