/* The classical constructions of resolvable designs. See Colbourn and Dinitz (2007), Handbook of
 * Combinatorial Designs, section II.7. */
#include "schedule/designs.h"
#include "schedule/field.h"

typedef struct {
    int32_t groups, size;
} shape;

/* `write` gives the labels of all the points in the first so many rounds, a round to a row. */
typedef struct {
    int32_t (*rounds)(shape of); /* 0 where it does not apply */
    anticlust_status (*write)(shape of, int32_t rounds, ac_pool *pool, int32_t *labels);
} construction;

static const construction *best_for(shape of);

/* ---- One round, for any shape --------------------------------------------------------------- */

static int32_t single_rounds(shape of)
{
    (void)of;
    return 1;
}

static anticlust_status write_single(shape of, int32_t rounds, ac_pool *pool, int32_t *labels)
{
    (void)rounds, (void)pool;
    for (int32_t point = 0; point < of.groups * of.size; point++)
        labels[point] = point % of.groups;
    return ANTICLUST_OK;
}

/* ---- Pairs: all but one point stand in a circle, and each faces its mirror image ------------- */

static int32_t circle_rounds(shape of)
{
    return of.size == 2 ? 2 * of.groups - 1 : 0;
}

static anticlust_status write_circle(shape of, int32_t rounds, ac_pool *pool, int32_t *labels)
{
    (void)pool;
    int32_t circle = 2 * of.groups - 1;
    for (int32_t round = 0; round < rounds; round++, labels += circle + 1) {
        for (int32_t point = 0; point < circle; point++) {
            int32_t ahead = (point - round + circle) % circle;
            labels[point] = AC_MIN(ahead, circle - ahead);
        }
        labels[circle] = 0;
    }
    return ANTICLUST_OK;
}

/* ---- Lines: the points stand in `size` columns, and each round has the lines of one slope ---- */

/* Modulo the number of groups, two lines meet twice if a step in slope times a step along them
 * makes 0. */
static int32_t modular_rounds(shape of)
{
    if (of.size < 2 || of.size > of.groups)
        return 0;
    int32_t step = of.size - 1;
    while (of.groups % step != 0)
        step--;
    return of.groups / step;
}

static anticlust_status write_modular(shape of, int32_t rounds, ac_pool *pool, int32_t *labels)
{
    (void)pool;
    for (int64_t slope = 0; slope < rounds; slope++)
        for (int32_t point = 0; point < of.groups * of.size; point++)
            *labels++ = (int32_t)((point + slope * (point / of.groups)) % of.groups);
    return ANTICLUST_OK;
}

/* In a field they never do. The points of a column have then not met, and get a design of their
 * own. That gives the affine planes and spaces. */
static shape shape_of_a_column(shape of)
{
    return (shape){of.groups / of.size, of.size};
}

static int32_t affine_rounds(shape of)
{
    if (of.size < 2 || of.size > of.groups || !ac_is_prime_power(of.groups))
        return 0;
    shape column = shape_of_a_column(of);
    return of.groups + (of.groups % of.size == 0 ? best_for(column)->rounds(column) : 0);
}

static anticlust_status write_affine(shape of, int32_t rounds, ac_pool *pool, int32_t *labels)
{
    int32_t points = of.groups * of.size, within = AC_MAX(0, rounds - of.groups);
    ac_field field = ac_field_take(pool, of.groups);
    int32_t *inner = AC_TAKE(pool, int32_t, (size_t)within * of.groups);
    AC_TRY(ac_pool_status(pool));
    for (int32_t slope = 0; slope < rounds - within; slope++)
        for (int32_t point = 0; point < points; point++)
            *labels++ = ac_field_add(&field, point % of.groups,
                                     ac_field_multiply(&field, slope, point / of.groups));
    shape column = shape_of_a_column(of);
    if (within > 0)
        AC_TRY(best_for(column)->write(column, within, pool, inner));
    for (int32_t round = 0; round < within; round++, inner += of.groups)
        for (int32_t point = 0; point < points; point++)
            *labels++ = point / of.groups * column.groups + inner[point % of.groups];
    return ANTICLUST_OK;
}

/* ---- Fours (Moore 1896): three copies of a field of order 4t + 1, and one more point --------- */

static int32_t moore_rounds(shape of)
{
    int32_t order = (4 * of.groups - 1) / 3;
    return of.size == 4 && of.groups % 3 == 1 && ac_is_prime_power(order) ? order : 0;
}

/* A group has x^i and -x^i from one copy, and x^(i + t) and -x^(i + t) from the next. Adding an
 * element to every point gives the next round. */
static anticlust_status write_moore(shape of, int32_t rounds, ac_pool *pool, int32_t *labels)
{
    int32_t order = moore_rounds(of), t = order / 4;
    ac_field field = ac_field_take(pool, order);
    AC_TRY(ac_pool_status(pool));
    for (int32_t round = 0; round < rounds; round++) {
        for (int32_t point = 0; point < 3 * order; point++) {
            int32_t element = ac_field_subtract(&field, point % order, round);
            int32_t exponent = field.logarithm[element];
            int32_t copy = (point / order + exponent / t % 2) % 3;
            *labels++ = element == 0 ? 0 : 1 + copy * t + exponent % t;
        }
        *labels++ = 0;
    }
    return ANTICLUST_OK;
}

/* ---- Unitals (Bose 1959): the q^3 points of the curve y^q + y = x^(q + 1), and one more ------ */

static int32_t unital_rounds(shape of)
{
    int64_t q = of.size - 1;
    return of.groups == q * q - q + 1 && ac_is_prime_power((int32_t)q) ? (int32_t)(q * q) : 0;
}

/* The lines of one slope meet the curve in q + 1 points, or touch it at an x that is the slope to
 * the q. The points that are touched make a group with the last one. `named` is scratch. */
static void write_unital_round(const ac_field *field, int32_t q, int32_t slope, int32_t *named,
                               int32_t *labels)
{
    int32_t groups = 0;
    AC_CLEAR(named, field->order);
    for (int32_t x = 0; x < field->order; x++)
        for (int32_t y = 0; y < field->order; y++) {
            if (ac_field_add(field, ac_field_raise(field, y, q), y) !=
                ac_field_raise(field, x, q + 1))
                continue;
            int32_t line = ac_field_subtract(field, y, ac_field_multiply(field, slope, x));
            if (x != ac_field_raise(field, slope, q) && named[line] == 0)
                named[line] = ++groups;
            *labels++ = named[line];
        }
    *labels = 0;
}

static anticlust_status write_unital(shape of, int32_t rounds, ac_pool *pool, int32_t *labels)
{
    ac_field field = ac_field_take(pool, unital_rounds(of));
    int32_t *named = AC_TAKE(pool, int32_t, field.order);
    AC_TRY(ac_pool_status(pool));
    for (int32_t slope = 0; slope < rounds; slope++)
        write_unital_round(&field, of.size - 1, slope, named,
                           labels + (size_t)slope * of.groups * of.size);
    return ANTICLUST_OK;
}

/* ---- The choice ----------------------------------------------------------------------------- */

static const construction CONSTRUCTIONS[] = {
    {single_rounds, write_single}, {circle_rounds, write_circle}, {modular_rounds, write_modular},
    {affine_rounds, write_affine}, {moore_rounds, write_moore},   {unital_rounds, write_unital}};

static const construction *best_for(shape of)
{
    const construction *best = CONSTRUCTIONS;
    for (size_t i = 1; i < sizeof CONSTRUCTIONS / sizeof *CONSTRUCTIONS; i++)
        if (CONSTRUCTIONS[i].rounds(of) > best->rounds(of))
            best = &CONSTRUCTIONS[i];
    return best;
}

anticlust_status ac_construct_design(ac_design *design, int32_t size)
{
    shape of = {design->groups, size};
    const construction *best = best_for(of);
    int32_t rounds = AC_MIN(design->room, best->rounds(of));
    size_t points = (size_t)of.groups * of.size;
    ac_pool pool = {0};
    int32_t *labels = AC_TAKE(&pool, int32_t, rounds * points);
    AC_TRY(ac_pool_status(&pool));
    anticlust_status status = best->write(of, rounds, &pool, labels);
    for (design->rounds = 0; status == ANTICLUST_OK && design->rounds < rounds; design->rounds++)
        AC_COPY(ac_design_round(design, design->rounds), labels + design->rounds * points,
                design->points);
    return ac_pool_end(&pool, status);
}
