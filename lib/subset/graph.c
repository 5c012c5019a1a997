#include "subset/graph.h"

#include <string.h>

anticlust_status ac_refuse_graph(ac_run *run, int32_t vertices)
{
    return AC_FAIL(run->context, LIMIT,
                   "so many pairs of the %d candidates are too close that they do not fit in the "
                   "memory budget of %.4g MiB: allow more memory, or use a smaller radius or a "
                   "stricter cutoff",
                   vertices, run->memory / 0x1p20);
}

void ac_set_fill(uint64_t *set, int32_t vertices)
{
    memset(set, 0xFF, (size_t)(vertices / 64) * sizeof *set);
    if (vertices % 64)
        set[vertices / 64] = ((uint64_t)1 << vertices % 64) - 1;
}

void ac_set_copy(uint64_t *to, const uint64_t *from, int32_t words)
{
    memcpy(to, from, (size_t)words * sizeof *to);
}

int32_t ac_set_size(const uint64_t *set, int32_t words)
{
    int32_t size = 0;
    for (int32_t word = 0; word < words; word++)
        size += __builtin_popcountll(set[word]);
    return size;
}

ac_row ac_row_within(ac_row row, const uint64_t *set, ac_piece *room)
{
    ac_row kept = {room, room};
    for (; row.at < row.end; row.at++) {
        uint64_t bits = row.at->bits & set[row.at->word];
        *kept.end = (ac_piece){bits, row.at->word};
        kept.end += bits != 0;
    }
    return kept;
}

void ac_row_narrow(ac_row *row, ac_row other, int32_t skipped)
{
    ac_piece *kept = row->at;
    for (const ac_piece *piece = row->at; piece < row->end; piece++) {
        int32_t word = piece->word;
        while (other.at < other.end && other.at->word < word)
            other.at++;
        if (other.at == other.end)
            break;
        uint64_t bits = other.at->word == word ? piece->bits & other.at->bits : 0;
        bits &= ~((uint64_t)(word == skipped >> 6) << (skipped & 63));
        *kept = (ac_piece){bits, word};
        kept += bits != 0;
    }
    row->end = kept;
}

int32_t ac_row_find(ac_row row, const uint64_t *set, int32_t most, int32_t *found)
{
    int32_t count = 0;
    for (; row.at < row.end; row.at++)
        for (uint64_t bits = row.at->bits & set[row.at->word]; bits; bits &= bits - 1) {
            found[count++] = ac_lowest(row.at->word, bits);
            if (count == most)
                return count;
        }
    return count;
}

int32_t ac_take_component(const ac_close_graph *graph, uint64_t *open, int32_t seed,
                          int32_t *members)
{
    int32_t count = 1;
    members[0] = seed;
    ac_cut(open, seed);
    for (int32_t done = 0; done < count; done++) {
        int32_t added =
            ac_row_find(ac_row_of(graph, members[done]), open, INT32_MAX, members + count);
        while (added-- > 0)
            ac_cut(open, members[count++]);
    }
    return count;
}

static void block_neighbours(const ac_close_graph *graph, int32_t v, uint64_t *fitting)
{
    for (ac_row row = ac_row_of(graph, v); row.at < row.end; row.at++)
        fitting[row.at->word] &= ~row.at->bits;
}

void ac_fill_greedily(const ac_close_graph *graph, uint64_t *chosen, uint64_t *scratch)
{
    ac_set_fill(scratch, graph->vertices);
    for (int32_t v = -1; (v = ac_next(chosen, graph->words, v + 1)) >= 0;)
        block_neighbours(graph, v, scratch);
    for (int32_t v = -1; (v = ac_next(scratch, graph->words, v + 1)) >= 0;) {
        ac_put(chosen, v);
        block_neighbours(graph, v, scratch);
    }
}

ac_extractor ac_extractor_take(ac_pool *pool, const ac_close_graph *graph, double pieces)
{
    return (ac_extractor){graph,
                          pieces,
                          AC_TAKE(pool, int32_t, graph->vertices),
                          AC_TAKE(pool, uint64_t, graph->words),
                          AC_TAKE(pool, uint64_t, graph->words),
                          AC_TAKE(pool, uint64_t, ac_words_for(graph->words))};
}

/* Renumbers v's row, and writes it unless `out` is NULL. Returns its length. */
static int32_t renumber_row(ac_extractor *from, int32_t v, int32_t words, ac_piece *out)
{
    for (ac_row row = ac_row_of(from->graph, v); row.at < row.end; row.at++)
        for (uint64_t bits = row.at->bits & from->inside[row.at->word]; bits; bits &= bits - 1) {
            int32_t place = from->place[ac_lowest(row.at->word, bits)];
            if (!from->row[place >> 6])
                ac_put(from->touched, place >> 6);
            ac_put(from->row, place);
        }
    int32_t length = 0;
    for (int32_t word = -1; (word = ac_next(from->touched, ac_words_for(words), word + 1)) >= 0;) {
        if (out)
            out[length] = (ac_piece){from->row[word], word};
        length++;
        from->row[word] = 0;
        ac_cut(from->touched, word);
    }
    return length;
}

/* Measures the rows or, once they have room, writes them. */
static anticlust_status renumber_rows(ac_run *run, ac_extractor *from, const int32_t *members,
                                      ac_close_graph *part)
{
    for (int32_t i = 0; i < part->vertices; i++) {
        if (i % 64 == 63 && ac_run_cancelled(run))
            return ANTICLUST_ERROR_CANCELLED;
        ac_piece *out = part->pieces ? part->pieces + part->first[i] : NULL;
        part->first[i + 1] = part->first[i] + renumber_row(from, members[i], part->words, out);
    }
    return ANTICLUST_OK;
}

anticlust_status ac_extract(ac_run *run, ac_extractor *from, const int32_t *members, int32_t count,
                            ac_pool *pool, ac_close_graph *part)
{
    *part = (ac_close_graph){count, ac_words_for(count), AC_TAKE(pool, int64_t, count + 1), NULL};
    AC_TRY(ac_pool_status(pool));
    for (int32_t i = 0; i < count; i++) {
        from->place[members[i]] = i;
        ac_put(from->inside, members[i]);
    }
    AC_TRY(renumber_rows(run, from, members, part));
    from->pieces_left -= ac_piece_count(part);
    if (from->pieces_left < 0)
        return ANTICLUST_ERROR_LIMIT;
    part->pieces = AC_TAKE(pool, ac_piece, part->first[count]);
    AC_TRY(ac_pool_status(pool));
    AC_TRY(renumber_rows(run, from, members, part));
    for (int32_t i = 0; i < count; i++)
        ac_cut(from->inside, members[i]);
    return ANTICLUST_OK;
}
