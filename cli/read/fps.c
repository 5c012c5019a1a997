/* chemfp's FPS format: remarks that begin with #, then lines of a hexadecimal fingerprint, an id
 * and any further fields, parted by tabs. */
#include "read/formats.h"

#include "base/memory.h"
#include "base/terminal.h"
#include "base/text.h"

#include <string.h>

enum { MAX_FIELDS = 1000 };

typedef struct {
    dataset *data;
    sheet *table;
    uint8_t *bits;
    size_t bit_room, record_room, offset_room, offset_count;
    int32_t line, padding;
} fps_reader;

static void add_cell(fps_reader *reader, sheet_record *record, const char *cell)
{
    if (record->cells == MAX_FIELDS || cell - record->text > MAX_CELL_BYTES)
        fail(EXIT_INPUT, "%s, line %d: the limits are %d fields and 1 MiB for a line",
             reader->data->name, reader->line, MAX_FIELDS);
    reader->table->offsets = make_room(reader->table->offsets, &reader->offset_room,
                                       reader->offset_count + 1, sizeof(uint32_t));
    reader->table->offsets[reader->offset_count++] = (uint32_t)(cell - record->text);
    record->cells++;
}

static void read_remark(fps_reader *reader, const char *line)
{
    static const char key[] = "#num_bits=";
    int32_t bits;
    if (strncmp(line, key, strlen(key)) != 0 || reader->table->rows > 0)
        return;
    if (!text_to_count(line + strlen(key), &bits) || bits < 1 || bits > 4 * MAX_CELL_BYTES)
        fail(EXIT_INPUT, "%s, line %d: '%s' is not a number of bits", reader->data->name,
             reader->line, SHOWN(line + strlen(key)));
    reader->data->bytes = (bits + 7) / 8;
    reader->padding = 8 * reader->data->bytes - bits;
}

static int digit_value(char digit)
{
    return (digit & 15) + (digit > '9' ? 9 : 0);
}

static void read_fingerprint(fps_reader *reader, const char *hex)
{
    dataset *data = reader->data;
    size_t digits = strspn(hex, "0123456789abcdefABCDEF");
    if (hex[digits] || digits == 0 || digits % 2 != 0 || digits > MAX_CELL_BYTES)
        fail(EXIT_INPUT,
             "%s, line %d, character %zu: a fingerprint is pairs of hexadecimal digits, then a tab "
             "and an id",
             data->name, reader->line, digits + 1);
    size_t bytes = digits / 2, used = (size_t)reader->table->rows * bytes;
    if (data->bytes > 0 && (size_t)data->bytes != bytes)
        fail(EXIT_INPUT, "%s, line %d: the fingerprint has %zu bytes, where %d are expected",
             data->name, reader->line, bytes, data->bytes);
    data->bytes = (int32_t)bytes;
    reader->bits = make_room(reader->bits, &reader->bit_room, used + bytes, 1);
    for (size_t i = 0; i < bytes; i++)
        reader->bits[used + i] =
            (uint8_t)(digit_value(hex[2 * i]) << 4 | digit_value(hex[2 * i + 1]));
}

static void read_line(fps_reader *reader, char *line)
{
    sheet *table = reader->table;
    if (table->rows == ANTICLUST_MAX_ITEMS)
        fail(EXIT_INPUT, "%s has more rows than the limit of %d", table->name, ANTICLUST_MAX_ITEMS);
    char *hex = strsep(&line, "\t");
    read_fingerprint(reader, hex);
    sheet_record record = {hex + strlen(hex), reader->offset_count, 0, reader->line};
    add_cell(reader, &record, record.text);
    while (line)
        add_cell(reader, &record, strsep(&line, "\t"));
    table->columns = record.cells > table->columns ? record.cells : table->columns;
    table->records =
        make_room(table->records, &reader->record_room, (size_t)table->rows + 1, sizeof record);
    table->records[table->rows++] = record;
}

/* The bits of a byte count from its lowest, so the padding is the top of the last. */
static void clear_padding(const fps_reader *reader)
{
    const dataset *data = reader->data;
    uint8_t used = (uint8_t)(0xFF >> reader->padding);
    int32_t padded = 0;
    for (size_t row = 1; row <= (size_t)data->rows; row++) {
        uint8_t *last = &reader->bits[row * (size_t)data->bytes - 1];
        padded += *last > used;
        *last &= used;
    }
    if (padded > 0)
        warn("%s: %d fingerprint%s bits set beyond num_bits, which are not counted", data->name,
             padded, padded == 1 ? " has" : "s have");
}

void read_fps(dataset *data, source file, const read_settings *settings)
{
    fps_reader reader = {.data = data, .table = NEW(sheet, 1)};
    *reader.table =
        (sheet){.name = file.name, .separator = ',', .habits = NEW(struct sheet_habits, 1)};
    for (char *line; reader.line < INT32_MAX && (line = source_next_line(&file.text));) {
        reader.line++;
        if (*line == '#')
            read_remark(&reader, line);
        else if (!text_is_blank(line))
            read_line(&reader, line);
    }
    if (reader.table->rows == 0)
        fail(EXIT_INPUT, "%s has no fingerprints", data->name);
    sheet_number_columns(reader.table, reader.offset_count);
    data->sheet = reader.table;
    data->rows = reader.table->rows;
    data->bits = reader.bits;
    clear_padding(&reader);
    data->how.keep_case = true; /* the ids are often SMILES, in which case is chemistry */
    if (settings->id)
        data->id_column = dataset_column(data, "id", settings->id);
    else if (reader.table->columns > 1)
        data->id_column = 1;
    if (data->id_column >= 0)
        ids_from_column(data, data->sheet, data->id_column);
    else
        ids_from_numbers(data);
}
