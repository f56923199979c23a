/* Storage in memory that keeps what is durable apart from what is merely written, as a disk does. */
#include "internal.h"

#include <stdlib.h>
#include <string.h>

#define MAXIMUM_MEMORY_SIZE (UINT64_C(1) << 30)

typedef enum CrashState
{
    CRASH_NOT_PLANNED,
    CRASH_PLANNED,
    CRASH_HAPPENED
} CrashState;

typedef struct MemoryStorage
{
    LarderStorage interface;
    LarderBuffer written;
    LarderBuffer durable;
    CrashState crash_state;
    uint32_t operations_before_crash;
} MemoryStorage;

static LarderStatus count_operation(MemoryStorage *memory)
{
    if (memory->crash_state == CRASH_PLANNED)
    {
        if (memory->operations_before_crash == 0)
        {
            memory->crash_state = CRASH_HAPPENED;
        }
        else
        {
            memory->operations_before_crash--;
        }
    }
    return memory->crash_state == CRASH_HAPPENED ? LARDER_ERROR_IO : LARDER_OK;
}

static LarderStatus set_content_size(LarderBuffer *content, uint64_t size)
{
    REQUIRE(size <= MAXIMUM_MEMORY_SIZE, LARDER_ERROR_FULL);
    if (size > content->size)
    {
        RETURN_IF_ERROR(larder_buffer_reserve(content, (size_t)size));
        memset(content->data + content->size, 0, (size_t)size - content->size);
    }
    content->size = (size_t)size;
    return LARDER_OK;
}

static LarderStatus memory_read(LarderStorage *self, uint64_t offset, void *target, size_t size)
{
    const MemoryStorage *memory = (MemoryStorage *)self;
    const LarderBuffer *content = &memory->written;

    REQUIRE(memory->crash_state != CRASH_HAPPENED, LARDER_ERROR_IO);
    REQUIRE(offset <= content->size && size <= content->size - offset, LARDER_ERROR_IO);
    if (size > 0)
    {
        memcpy(target, content->data + offset, size);
    }
    return LARDER_OK;
}

static LarderStatus memory_write(LarderStorage *self, uint64_t offset, const void *source,
                                 size_t size)
{
    MemoryStorage *memory = (MemoryStorage *)self;

    REQUIRE(memory->crash_state != CRASH_HAPPENED, LARDER_ERROR_IO);
    REQUIRE(offset <= MAXIMUM_MEMORY_SIZE && size <= MAXIMUM_MEMORY_SIZE, LARDER_ERROR_FULL);

    const LarderStatus outcome = count_operation(memory);
    const size_t stored_size = outcome == LARDER_OK ? size : size / 2;
    if (stored_size > 0)
    {
        if (offset + stored_size > memory->written.size)
        {
            RETURN_IF_ERROR(set_content_size(&memory->written, offset + stored_size));
        }
        memcpy(memory->written.data + offset, source, stored_size);
    }
    return outcome;
}

static LarderStatus memory_resize(LarderStorage *self, uint64_t size)
{
    MemoryStorage *memory = (MemoryStorage *)self;

    RETURN_IF_ERROR(count_operation(memory));
    return set_content_size(&memory->written, size);
}

static LarderStatus memory_synchronize(LarderStorage *self)
{
    MemoryStorage *memory = (MemoryStorage *)self;

    RETURN_IF_ERROR(count_operation(memory));
    /* Reserved first, so that running out of memory cannot lose the durable content. */
    RETURN_IF_ERROR(larder_buffer_reserve(&memory->durable, memory->written.size));
    return larder_buffer_assign(&memory->durable, larder_slice_from_buffer(&memory->written));
}

static LarderStatus memory_get_size(LarderStorage *self, uint64_t *size)
{
    const MemoryStorage *memory = (MemoryStorage *)self;

    REQUIRE(memory->crash_state != CRASH_HAPPENED, LARDER_ERROR_IO);
    *size = memory->written.size;
    return LARDER_OK;
}

static void memory_destroy(LarderStorage *self)
{
    MemoryStorage *memory = (MemoryStorage *)self;

    larder_buffer_release(&memory->written);
    larder_buffer_release(&memory->durable);
    free(memory);
}

static bool is_memory_storage(const LarderStorage *storage)
{
    return storage != NULL && storage->destroy == memory_destroy;
}

LarderStatus larder_memory_storage_create(LarderStorage **storage)
{
    REQUIRE_ARGUMENT(storage != NULL);

    MemoryStorage *memory = calloc(1, sizeof *memory);
    REQUIRE(memory != NULL, LARDER_ERROR_OUT_OF_MEMORY);
    memory->interface = (LarderStorage){memory_read, memory_write, memory_resize,
                                        memory_synchronize, memory_get_size, memory_destroy};
    *storage = &memory->interface;
    return LARDER_OK;
}

LarderStatus larder_memory_storage_crash_after(LarderStorage *storage, uint32_t operation_count)
{
    REQUIRE_ARGUMENT(is_memory_storage(storage));

    MemoryStorage *memory = (MemoryStorage *)storage;
    REQUIRE(memory->crash_state != CRASH_HAPPENED, LARDER_ERROR_INVALID_STATE);
    memory->crash_state = CRASH_PLANNED;
    memory->operations_before_crash = operation_count;
    return LARDER_OK;
}

LarderStatus larder_memory_storage_restart(LarderStorage *storage, LarderRestartMode mode)
{
    REQUIRE_ARGUMENT(is_memory_storage(storage));

    MemoryStorage *memory = (MemoryStorage *)storage;
    switch (mode)
    {
    case LARDER_RESTART_AFTER_POWER_LOSS:
        RETURN_IF_ERROR(
            larder_buffer_assign(&memory->written, larder_slice_from_buffer(&memory->durable)));
        break;
    case LARDER_RESTART_AFTER_PROCESS_CRASH:
        break;
    default:
        return LARDER_ERROR_INVALID_ARGUMENT;
    }
    memory->crash_state = CRASH_NOT_PLANNED;
    return LARDER_OK;
}
