/* Random numbers (SplitMix64). Each task seeds its own from (seed, purpose, index). */
#ifndef AC_RANDOM_H
#define AC_RANDOM_H

#include <math.h>
#include <stdint.h>

enum ac_purpose {
    AC_FOR_RESTART,
    AC_FOR_START,
    AC_FOR_PLAN,
    AC_FOR_SPREAD,
    AC_FOR_SAMPLE,
    AC_FOR_SEPARATION,
    AC_FOR_MISSING,
    AC_FOR_TIES,
    AC_FOR_LABELS,
    AC_FOR_ROUNDS
};

typedef struct {
    uint64_t state;
} ac_random;

static inline uint64_t ac_mix(uint64_t bits)
{
    bits = (bits ^ (bits >> 30)) * 0xBF58476D1CE4E5B9U;
    bits = (bits ^ (bits >> 27)) * 0x94D049BB133111EBU;
    return bits ^ (bits >> 31);
}

static inline uint64_t ac_hash(uint64_t hash, uint64_t word)
{
    return ac_mix(hash + 0x9E3779B97F4A7C15U) ^ word;
}

static inline ac_random ac_random_for(uint64_t seed, enum ac_purpose purpose, uint64_t index)
{
    return (ac_random){ac_mix(ac_hash(ac_hash(seed, purpose), index))};
}

static inline uint64_t ac_random_bits(ac_random *random)
{
    return ac_mix(random->state += 0x9E3779B97F4A7C15U);
}

/* Biased by at most bound / 2^32, which no search can notice. */
static inline int32_t ac_random_below(ac_random *random, int32_t bound)
{
    return (int32_t)(((ac_random_bits(random) >> 32) * (uint64_t)bound) >> 32);
}

/* In (0, 1). */
static inline double ac_random_real(ac_random *random)
{
    return ((double)(ac_random_bits(random) >> 12) + 0.5) * 0x1p-52;
}

/* Annealing takes a move whose gain is above the temperature times one of these, drawn at random.
 * They are logarithms of uniform numbers, lowered so that slight losses always pass. */
enum { AC_NOISE = 1024 };
static inline void ac_fill_noise(float *noise)
{
    for (int32_t i = 0; i < AC_NOISE; i++)
        noise[i] = (float)(log((i + 0.5) / AC_NOISE) - 2);
}

static inline void ac_swap(int32_t *first, int32_t *second)
{
    int32_t kept = *first;
    *first = *second;
    *second = kept;
}

/* Makes the first `drawn` values a random sample of all `count`. */
static inline void ac_draw(ac_random *random, int32_t *values, int32_t count, int32_t drawn)
{
    for (int32_t i = 0; i < drawn; i++)
        ac_swap(&values[i], &values[i + ac_random_below(random, count - i)]);
}

static inline void ac_shuffle(ac_random *random, int32_t *values, int32_t count)
{
    ac_draw(random, values, count, count);
}

static inline void ac_count_up(int32_t *values, int32_t count)
{
    for (int32_t i = 0; i < count; i++)
        values[i] = i;
}

#endif
