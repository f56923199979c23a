/*
 * The write-ahead log: a header, and then frames that each hold the whole image of one page.
 *
 *     header:  magic (8)        page size (4)   checksum (4)
 *     frame:   page number (4)  flags (4)       image           checksum (4)
 *
 * The checksum of a frame continues that of the frame before it. So a frame that was left behind
 * by a rollback does not pass for the successor of a newer one.
 */
#include "internal.h"

#include <string.h>

#define LOG_MAGIC "LarderLg"
#define LOG_MAGIC_SIZE 8u
#define LOG_PAGE_SIZE_OFFSET 8u
#define LOG_CHECKSUM_OFFSET 12u
#define LOG_HEADER_SIZE 16u
#define FRAME_FLAGS_OFFSET 4u
#define FRAME_IMAGE_OFFSET 8u
#define FRAME_CHECKSUM_SIZE 4u
#define FRAME_FLAG_COMMIT 1u

/* Each bucket is a stack, so a search meets the newest frame first, and a rewind only pops. */
typedef struct FrameRecord
{
    uint32_t page_number;
    uint32_t checksum;
    uint32_t older_in_bucket;
} FrameRecord;

static FrameRecord *record_of(const LarderLog *log, uint32_t frame)
{
    return (FrameRecord *)log->frame_index.data + (frame - 1);
}

static size_t frame_size(const LarderLog *log)
{
    return FRAME_IMAGE_OFFSET + log->page_size + FRAME_CHECKSUM_SIZE;
}

static uint64_t frame_offset(const LarderLog *log, uint32_t frame)
{
    return LOG_HEADER_SIZE + (uint64_t)(frame - 1) * frame_size(log);
}

static uint32_t checksum_of_next_frame(const LarderLog *log, const uint8_t *frame_bytes)
{
    const uint32_t previous = log->frame_count > 0 ? record_of(log, log->frame_count)->checksum : 0;

    return larder_crc32(previous, frame_bytes, FRAME_IMAGE_OFFSET + log->page_size);
}

static LarderStatus index_next_frame(LarderLog *log, uint32_t page_number, uint32_t checksum)
{
    uint32_t *bucket = &log->newest_in_bucket[page_number % LARDER_LOG_BUCKET_COUNT];
    const FrameRecord record = {page_number, checksum, *bucket};

    REQUIRE(log->frame_count < UINT32_MAX, LARDER_ERROR_FULL);
    RETURN_IF_ERROR(larder_buffer_append(&log->frame_index, &record, sizeof record));
    log->frame_count++;
    *bucket = log->frame_count;
    return LARDER_OK;
}

static void encode_log_header(uint8_t *header, uint32_t page_size)
{
    memcpy(header, LOG_MAGIC, LOG_MAGIC_SIZE);
    larder_store_uint32(header + LOG_PAGE_SIZE_OFFSET, page_size);
    larder_store_uint32(header + LOG_CHECKSUM_OFFSET, larder_crc32(0, header, LOG_CHECKSUM_OFFSET));
}

/* A damaged frame is no error: it marks the point that the writer had reached. */
static LarderStatus index_intact_frames(LarderLog *log, uint64_t storage_size)
{
    const size_t size = frame_size(log);

    RETURN_IF_ERROR(larder_buffer_reserve(&log->frame_image, size));
    uint8_t *bytes = log->frame_image.data;
    for (uint64_t offset = LOG_HEADER_SIZE; offset + size <= storage_size; offset += size)
    {
        RETURN_IF_ERROR(log->storage->read(log->storage, offset, bytes, size));
        const uint32_t checksum = checksum_of_next_frame(log, bytes);
        if (checksum != larder_load_uint32(bytes + size - FRAME_CHECKSUM_SIZE))
        {
            break;
        }
        RETURN_IF_ERROR(index_next_frame(log, larder_load_uint32(bytes), checksum));
        if ((larder_load_uint32(bytes + FRAME_FLAGS_OFFSET) & FRAME_FLAG_COMMIT) != 0)
        {
            log->committed_frame_count = log->frame_count;
        }
    }
    return LARDER_OK;
}

LarderStatus larder_log_open(LarderLog *log, LarderStorage *storage)
{
    uint8_t stored_header[LOG_HEADER_SIZE];
    uint8_t expected_header[LOG_HEADER_SIZE];
    uint64_t storage_size = 0;

    log->storage = storage;
    RETURN_IF_ERROR(storage->get_size(storage, &storage_size));
    if (storage_size < LOG_HEADER_SIZE)
    {
        return LARDER_OK;
    }
    RETURN_IF_ERROR(storage->read(storage, 0, stored_header, LOG_HEADER_SIZE));

    const uint32_t page_size = larder_load_uint32(stored_header + LOG_PAGE_SIZE_OFFSET);
    encode_log_header(expected_header, page_size);
    if (!larder_page_size_is_valid(page_size) ||
        memcmp(stored_header, expected_header, LOG_HEADER_SIZE) != 0)
    {
        return LARDER_OK;
    }
    log->page_size = page_size;
    RETURN_IF_ERROR(index_intact_frames(log, storage_size));
    larder_log_rewind(log, log->committed_frame_count);

    /* The writer may have died before its flush, and a checkpoint relies on a durable log. */
    return log->frame_count > 0 ? storage->synchronize(storage) : LARDER_OK;
}

void larder_log_close(LarderLog *log)
{
    larder_buffer_release(&log->frame_index);
    larder_buffer_release(&log->frame_image);
}

uint32_t larder_log_find_frame(const LarderLog *log, uint32_t page_number)
{
    uint32_t frame = log->newest_in_bucket[page_number % LARDER_LOG_BUCKET_COUNT];

    while (frame != LARDER_NO_FRAME && record_of(log, frame)->page_number != page_number)
    {
        frame = record_of(log, frame)->older_in_bucket;
    }
    return frame;
}

LarderStatus larder_log_read_frame(LarderLog *log, uint32_t frame, uint8_t *target, size_t size)
{
    REQUIRE_ARGUMENT(frame != LARDER_NO_FRAME && frame <= log->frame_count);
    return log->storage->read(log->storage, frame_offset(log, frame) + FRAME_IMAGE_OFFSET, target,
                              size);
}

LarderStatus larder_log_append(LarderLog *log, uint32_t page_number, const uint8_t *image,
                               bool is_commit)
{
    LarderStorage *storage = log->storage;
    const size_t size = frame_size(log);

    if (log->frame_count == 0)
    {
        uint8_t header[LOG_HEADER_SIZE];
        encode_log_header(header, log->page_size);
        RETURN_IF_ERROR(storage->write(storage, 0, header, sizeof header));
    }

    RETURN_IF_ERROR(larder_buffer_reserve(&log->frame_image, size));
    uint8_t *bytes = log->frame_image.data;
    larder_store_uint32(bytes, page_number);
    larder_store_uint32(bytes + FRAME_FLAGS_OFFSET, is_commit ? FRAME_FLAG_COMMIT : 0);
    memcpy(bytes + FRAME_IMAGE_OFFSET, image, log->page_size);
    const uint32_t checksum = checksum_of_next_frame(log, bytes);
    larder_store_uint32(bytes + size - FRAME_CHECKSUM_SIZE, checksum);

    RETURN_IF_ERROR(storage->write(storage, frame_offset(log, log->frame_count + 1), bytes, size));
    RETURN_IF_ERROR(index_next_frame(log, page_number, checksum));
    if (is_commit)
    {
        RETURN_IF_ERROR(storage->synchronize(storage));
        log->committed_frame_count = log->frame_count;
    }
    return LARDER_OK;
}

void larder_log_rewind(LarderLog *log, uint32_t frame_count)
{
    while (log->frame_count > frame_count)
    {
        const FrameRecord *record = record_of(log, log->frame_count);
        const uint32_t bucket = record->page_number % LARDER_LOG_BUCKET_COUNT;

        log->newest_in_bucket[bucket] = record->older_in_bucket;
        log->frame_index.size -= sizeof *record;
        log->frame_count--;
    }
}

LarderStatus larder_log_checkpoint(LarderLog *log, LarderStorage *data_storage)
{
    uint64_t storage_size = 0;

    REQUIRE(log->frame_count == log->committed_frame_count, LARDER_ERROR_INVALID_STATE);
    RETURN_IF_ERROR(log->storage->get_size(log->storage, &storage_size));
    if (storage_size == 0)
    {
        return LARDER_OK;
    }

    for (uint32_t frame = log->frame_count; frame != LARDER_NO_FRAME; frame--)
    {
        const uint32_t page_number = record_of(log, frame)->page_number;
        uint8_t *image = log->frame_image.data;

        if (larder_log_find_frame(log, page_number) == frame)
        {
            RETURN_IF_ERROR(larder_log_read_frame(log, frame, image, log->page_size));
            RETURN_IF_ERROR(data_storage->write(
                data_storage, (uint64_t)page_number * log->page_size, image, log->page_size));
        }
    }
    RETURN_IF_ERROR(data_storage->synchronize(data_storage));

    /* Were the truncation not durable, a crash could replay just a part of the old log. */
    RETURN_IF_ERROR(log->storage->resize(log->storage, 0));
    RETURN_IF_ERROR(log->storage->synchronize(log->storage));
    larder_log_rewind(log, 0);
    log->committed_frame_count = 0;
    return LARDER_OK;
}
