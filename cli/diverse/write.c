/* The subset's rows, and the whole result as JSON. */
#include "diverse/study.h"

#include "write/csv.h"
#include "write/json.h"

/* A table's rows are printed as typed; other inputs have only an id, a score and a run. */
static void write_row(csv_writer *csv, const study *self, int32_t row)
{
    const dataset *data = self->data;
    bool header = row == SHEET_HEADER;
    if (data->format == INPUT_TABLE) {
        csv_sheet_row(csv, data->sheet, row);
    } else {
        csv_cell(csv, header ? "id" : data->ids[row]);
        if (self->score)
            csv_cell(csv, header ? "score" : sheet_cell(data->sheet, row, self->score->position));
        if (self->by)
            csv_cell(csv, header ? "run" : sheet_cell(data->sheet, row, self->by->position));
    }
    csv_end_row(csv);
}

void write_rows(FILE *file, const study *self)
{
    const dataset *data = self->data;
    csv_writer csv =
        csv_begin(file, data->format == INPUT_TABLE ? data->sheet : NULL, data->how.verbatim);
    write_row(&csv, self, SHEET_HEADER);
    for (const run *one = self->runs; one < self->runs + self->run_count; one++)
        for (int32_t i = 0; i < one->size; i++)
            write_row(&csv, self, one->chosen[i]);
}

static json_t *ids_of(const dataset *data, const int32_t *rows, int32_t count)
{
    json_t *ids = json_array();
    for (int32_t i = 0; i < count; i++)
        json_array_append_new(ids, json_string(data->ids[rows[i]]));
    return ids;
}

static json_t *run_object(const study *self, const run *one)
{
    return json_pack("{s:s*, s:i, s:i, s:o, s:o, s:o, s:o, s:o, s:o, s:i, s:i, s:s}", //
                     "name", one->name,                                               //
                     "size", one->size,                                               //
                     "bound", one->bound,                                             //
                     "ids", ids_of(self->data, one->chosen, one->size),               //
                     "top_average", json_number_or_null(one->top_average),            //
                     "top_diversity", json_number_or_null(one->top_diversity),        //
                     "top_ids", ids_of(self->data, one->ranking, one->top),           //
                     "radius", json_number_or_null(one->radius),                      //
                     "radius_bound", json_number_or_null(one->radius_bound),          //
                     "rows", one->rows,                                               //
                     "candidates", one->candidates,                                   //
                     "stop", anticlust_name(ANTICLUST_NAMES_STOPS, one->stop));
}

static void add_runs(json_t *result, const study *self)
{
    json_t *runs = json_array(), *disagreements = json_array();
    const run *end = self->runs + self->run_count;
    for (const run *one = self->runs; one < end; one++) {
        json_array_append_new(runs, run_object(self, one));
        for (const run *other = self->runs; other < end; other++)
            if (study_disagrees(one, other))
                json_array_append_new(disagreements,
                                      json_pack("{s:s, s:s}", "top_diversity_prefers", one->name,
                                                "subset_prefers", other->name));
    }
    json_object_set_new(result, "runs", runs);
    json_object_set_new(result, "disagreements", disagreements);
}

void write_result(FILE *file, const study *self)
{
    json_t *result = json_pack("{s:i}", "format", 1);
    if (self->by)
        add_runs(result, self);
    else
        json_object_update_new(result, run_object(self, self->runs));
    json_write(file, result);
    fputc('\n', file);
}
