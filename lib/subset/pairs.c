/* Builds the too-close graph. Threads judge each band of rows against the earlier items; then the
 * findings are copied into rows and mirrored across the diagonal. */
#include "subset/close.h"

#include <stdlib.h>

/* A piece of a row that lies on or below the diagonal. */
typedef struct {
    ac_piece piece;
    int32_t row;
} finding;

/* In order of word, then of row. */
typedef struct {
    finding *findings;
    int32_t count, capacity;
    double largest, work;
} band;

typedef struct {
    const ac_sorted_items *sorted;
    const ac_closeness *rule;
    const ac_budget *budget;
    band *bands;
    double *values;     /* for each worker, a tile's worth */
    int32_t *bit_lists; /* for each worker and row of its task */
    size_t list_room;
    int32_t task_rows;
    _Atomic int64_t found;
    atomic_bool unfinished;
} scan;

static double most_pieces(const ac_run *run)
{
    return AC_GRAPH_SHARE * run->memory / sizeof(ac_piece);
}

static int32_t *bit_list(const scan *self, int32_t worker, int32_t row)
{
    return self->bit_lists +
           ((size_t)worker * self->task_rows + row % self->task_rows) * self->list_room;
}

/* Writes a row's distances to a tile, and marks the earlier items that may be too close. */
static bool find_near(const scan *self, ac_budget *budget, int32_t worker, int32_t row,
                      int32_t tile, uint64_t *near)
{
    const ac_sorted_items *sorted = self->sorted;
    int32_t from = tile * AC_TILE, count = AC_MIN(AC_TILE, row - from);
    double *values = self->values + (size_t)worker * AC_TILE, reach = ac_safe_from(self->rule);
    if (sorted->slices) {
        ac_set_fill(near, count);
        ac_near_fingerprints(sorted, row, bit_list(self, worker, row), tile, reach, near, values);
        return ac_spend(budget, 20 + sorted->keys[row]);
    }
    if (!ac_span_within(budget, sorted->distance, sorted->items[row], &sorted->packed, from,
                        from + count, values - from))
        return false;
    for (int32_t j = 0; j < count; j += AC_BLOCK)
        near[j / 64] |= (uint64_t)sorted->distance->kernels->below(values + j, reach) << j % 64;
    for (int word = 0; word < AC_TILE_WORDS; word++)
        if (count < 64 * (word + 1))
            near[word] &= count > 64 * word ? ((uint64_t)1 << count % 64) - 1 : 0;
    return true;
}

/* Keeps the marks of the items that are too close, and returns how many were looked at. */
static int32_t confirm(const scan *self, const double *values, int32_t row, int32_t tile,
                       uint64_t *near, double *largest)
{
    const ac_closeness rule = *self->rule;
    const double *errors = self->sorted->errors;
    double most = *largest, certain = rule.limit - 3 * fabs(rule.doubt) * rule.most_error;
    int32_t looked = 0;
    for (int word = 0; word < AC_TILE_WORDS; word++)
        for (uint64_t left = near[word]; left; left &= left - 1, looked++) {
            int32_t j = ac_lowest(word, left);
            if (values[j] < certain ||
                ac_too_close(&rule, values[j], errors[row], errors[tile * AC_TILE + j]))
                most = AC_MAX(most, values[j]);
            else
                ac_cut(near, j);
        }
    *largest = most;
    return looked;
}

static anticlust_status note(band *own, finding found)
{
    finding *grown = ac_grow(own->findings, own->count, &own->capacity, sizeof *grown);
    if (!grown)
        return ANTICLUST_ERROR_MEMORY;
    own->findings = grown;
    grown[own->count++] = found;
    return ANTICLUST_OK;
}

static anticlust_status scan_tile(scan *self, ac_budget *budget, int32_t worker, int32_t top,
                                  int32_t tile)
{
    band *own = &self->bands[top / AC_BAND];
    int32_t rows = AC_MIN(AC_BAND, self->sorted->count - top), before = own->count;
    uint64_t near[AC_BAND][AC_TILE_WORDS] = {{0}};
    for (int32_t i = 0; i < rows; i++) {
        if (!find_near(self, budget, worker, top + i, tile, near[i])) {
            self->unfinished = true;
            return AC_ENOUGH;
        }
        const double *values = self->values + (size_t)worker * AC_TILE;
        budget->used += 3 * confirm(self, values, top + i, tile, near[i], &own->largest);
        if (top / AC_TILE == tile)
            ac_put(near[i], (top + i) % AC_TILE);
    }
    for (int word = 0; word < AC_TILE_WORDS; word++)
        for (int32_t i = 0; i < rows; i++)
            if (near[i][word])
                AC_TRY(note(own, (finding){{near[i][word], tile * AC_TILE_WORDS + word}, top + i}));
    if (own->count == before)
        return ANTICLUST_OK;
    /* Each finding has about one mirror image. */
    int64_t found = atomic_fetch_add(&self->found, own->count - before) + own->count - before;
    bool fits = 2.0 * (double)found <= most_pieces(budget->run);
    return fits ? ANTICLUST_OK : ANTICLUST_ERROR_LIMIT;
}

static anticlust_status scan_bands(void *user, int64_t index, int32_t worker)
{
    scan *self = user;
    const ac_sorted_items *sorted = self->sorted;
    int32_t top = (int32_t)index * self->task_rows;
    int32_t bottom = AC_MIN(top + self->task_rows, sorted->count);
    ac_budget budget = ac_budget_until(self->budget->run, self->budget->deadline);
    if (isinf(self->budget->limit))
        ac_run_progress(budget.run, pow((double)top / sorted->count, 2));
    for (int32_t row = top; sorted->slices && row < bottom; row++)
        ac_list_bits(sorted, row, bit_list(self, worker, row));
    int32_t first = ac_first_in_reach(sorted, top, ac_safe_from(self->rule));
    for (int32_t tile = first / AC_TILE; tile * AC_TILE < bottom; tile++)
        for (int32_t row = AC_MAX(top, tile * AC_TILE); row < bottom; row += AC_BAND)
            AC_TRY(scan_tile(self, &budget, worker, row, tile));
    self->bands[top / AC_BAND].work = budget.used;
    return ANTICLUST_OK;
}

/* Turns 64 rows of 64 bits into the 64 columns, by swapping ever smaller corners. */
static void transpose(uint64_t *square)
{
    uint64_t low = UINT32_MAX;
    for (int width = 32; width > 0; width /= 2, low ^= low << width)
        for (int i = 0; i < 64; i = (i + width + 1) & ~width) {
            uint64_t swapped = (square[i] >> width ^ square[i + width]) & low;
            square[i] ^= swapped << width;
            square[i + width] ^= swapped;
        }
}

/* Writes the columns of a square's findings to `square`, which is zero. */
static void mirror(const finding *first, const finding *end, uint64_t *square)
{
    const int few = 24;
    for (const finding *at = first; at < end; at++) {
        if (end - first > few)
            square[at->row % 64] = at->piece.bits;
        for (uint64_t bits = at->piece.bits; end - first <= few && bits; bits &= bits - 1)
            square[ac_lowest(0, bits)] |= (uint64_t)1 << at->row % 64;
    }
    if (end - first > few)
        transpose(square);
}

/* Copies one band's findings and their mirror images. `next` is where each row goes on. */
static void copy_band(const band *own, int32_t index, ac_piece *pieces, int64_t *next)
{
    uint64_t square[64] = {0};
    const finding *last = own->findings + own->count;
    for (const finding *at = own->findings, *end = at; at < last; at = end) {
        int32_t word = at->piece.word;
        uint64_t columns = 0;
        for (; end < last && end->piece.word == word; end++)
            columns |= end->piece.bits;
        mirror(at, end, square);
        for (; at < end; at++)
            if (word == index)
                square[at->row % 64] |= at->piece.bits;
            else
                pieces[next[at->row]++] = at->piece;
        for (; columns; columns &= columns - 1) {
            pieces[next[ac_lowest(word, columns)]++] =
                (ac_piece){square[ac_lowest(0, columns)], index};
            square[ac_lowest(0, columns)] = 0;
        }
    }
}

static void count_band(const band *own, int32_t index, int64_t *lengths)
{
    uint64_t columns = 0;
    for (const finding *at = own->findings; at < own->findings + own->count; at++) {
        lengths[at->row] += at->piece.word != index;
        for (uint64_t fresh = at->piece.bits & ~columns; fresh; fresh &= fresh - 1)
            lengths[ac_lowest(at->piece.word, fresh)]++;
        bool goes_on = at + 1 < own->findings + own->count && at[1].piece.word == at->piece.word;
        columns = goes_on ? columns | at->piece.bits : 0;
    }
}

static anticlust_status assemble(ac_run *run, band *bands, ac_pool *pool, ac_close_graph *graph)
{
    /* While rows are written, each one's end is kept where the next will start. */
    int64_t *first = AC_TAKE(pool, int64_t, graph->vertices + 2);
    AC_TRY(ac_pool_status(pool));
    for (int32_t index = 0; index < graph->words && !ac_run_cancelled(run); index++)
        count_band(&bands[index], index, first + 2);
    for (int32_t v = 0; v < graph->vertices; v++)
        first[v + 2] += first[v + 1];
    if ((double)first[graph->vertices + 1] > most_pieces(run))
        return ANTICLUST_ERROR_LIMIT;
    ac_piece *pieces = AC_TAKE(pool, ac_piece, first[graph->vertices + 1]);
    AC_TRY(ac_pool_status(pool));
    for (int32_t index = 0; index < graph->words; index++) {
        if (ac_run_cancelled(run))
            return ANTICLUST_ERROR_CANCELLED;
        copy_band(&bands[index], index, pieces, first + 1);
        free(bands[index].findings);
        bands[index].findings = NULL;
    }
    graph->first = first;
    graph->pieces = pieces;
    return ANTICLUST_OK;
}

anticlust_status ac_find_close_pairs(const ac_sorted_items *sorted, const ac_closeness *rule,
                                     ac_budget *budget, ac_pool *pool, ac_close_graph *graph,
                                     double *largest)
{
    ac_run *run = budget->run;
    int32_t n = sorted->count;
    *graph = (ac_close_graph){n, ac_words_for(n), NULL, NULL};
    int32_t workers = ac_workers_for(run, 0.5 * n * n * ac_distance_work(sorted->distance));
    ac_pool scratch = {0};
    scan self = {.sorted = sorted, .rule = rule, .budget = budget};
    self.list_room = sorted->slices ? (size_t)sorted->keys[n - 1] + 8 : 0;
    /* Fetching a tile of slices takes longer than one band's use of it. */
    self.task_rows = AC_BAND * (sorted->slices && self.list_room < 256 ? 8 : 1);
    int32_t tasks = (n - 1) / self.task_rows + 1;
    workers = AC_MIN(workers, tasks);
    self.bands = AC_TAKE(&scratch, band, graph->words);
    self.values = AC_TAKE(&scratch, double, ((size_t)AC_TILE * workers));
    self.bit_lists = AC_TAKE(&scratch, int32_t, self.list_room * self.task_rows * workers);
    if (scratch.failed)
        return ac_pool_end(&scratch, ANTICLUST_ERROR_MEMORY);
    anticlust_status status = ac_parallel(run, workers, tasks, scan_bands, &self);
    if (status == ANTICLUST_OK && ac_run_cancelled(run))
        status = ANTICLUST_ERROR_CANCELLED;
    if (status == ANTICLUST_OK && !self.unfinished)
        status = assemble(run, self.bands, pool, graph);
    *largest = 0;
    for (int32_t index = 0; index < graph->words; index++) {
        *largest = fmax(*largest, self.bands[index].largest);
        budget->used += self.bands[index].work + 30.0 * self.bands[index].count;
        free(self.bands[index].findings);
    }
    return ac_pool_end(&scratch,
                       status == ANTICLUST_ERROR_LIMIT ? ac_refuse_graph(run, n) : status);
}
