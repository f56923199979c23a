#define _DEFAULT_SOURCE
#define _FILE_OFFSET_BITS 64

#include "internal.h"

#include <errno.h>
#include <fcntl.h>
#include <libgen.h>
#include <stdlib.h>
#include <string.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

#define NEW_FILE_PERMISSIONS 0644

typedef struct FileStorage
{
    LarderStorage interface;
    int descriptor;
} FileStorage;

static int descriptor_of(const LarderStorage *storage)
{
    return ((const FileStorage *)storage)->descriptor;
}

static LarderStatus status_from_errno(void)
{
    switch (errno)
    {
    case ENOSPC:
    case EDQUOT:
    case EFBIG:
        return LARDER_ERROR_FULL;
    case EWOULDBLOCK:
        return LARDER_ERROR_BUSY;
    default:
        return LARDER_ERROR_IO;
    }
}

static LarderStatus file_read(LarderStorage *self, uint64_t offset, void *target, size_t size)
{
    size_t completed = 0;

    while (completed < size)
    {
        const ssize_t count = pread(descriptor_of(self), (uint8_t *)target + completed,
                                    size - completed, (off_t)(offset + completed));
        if (count < 0 && errno == EINTR)
        {
            continue;
        }
        REQUIRE(count > 0, LARDER_ERROR_IO);
        completed += (size_t)count;
    }
    return LARDER_OK;
}

static LarderStatus file_write(LarderStorage *self, uint64_t offset, const void *source,
                               size_t size)
{
    const uint8_t *position = source;

    while (size > 0)
    {
        const ssize_t count = pwrite(descriptor_of(self), position, size, (off_t)offset);
        if (count < 0)
        {
            REQUIRE(errno == EINTR, status_from_errno());
            continue;
        }
        REQUIRE(count > 0, LARDER_ERROR_FULL);
        position += count;
        offset += (uint64_t)count;
        size -= (size_t)count;
    }
    return LARDER_OK;
}

static LarderStatus file_resize(LarderStorage *self, uint64_t size)
{
    return ftruncate(descriptor_of(self), (off_t)size) == 0 ? LARDER_OK : status_from_errno();
}

static LarderStatus file_synchronize(LarderStorage *self)
{
    return fsync(descriptor_of(self)) == 0 ? LARDER_OK : status_from_errno();
}

static LarderStatus file_get_size(LarderStorage *self, uint64_t *size)
{
    struct stat information;

    REQUIRE(fstat(descriptor_of(self), &information) == 0, status_from_errno());
    *size = (uint64_t)information.st_size;
    return LARDER_OK;
}

static void file_destroy(LarderStorage *self)
{
    (void)close(descriptor_of(self));
    free(self);
}

/* A new file can vanish in a power loss, whatever its content, until its directory is flushed. */
static LarderStatus synchronize_parent_directory(const char *path)
{
    char *path_copy = strdup(path);
    REQUIRE(path_copy != NULL, LARDER_ERROR_OUT_OF_MEMORY);
    const int directory = open(dirname(path_copy), O_RDONLY | O_CLOEXEC);
    free(path_copy);
    REQUIRE(directory >= 0, LARDER_ERROR_IO);

    /* EINVAL comes from file systems that cannot flush a directory at all. */
    const bool succeeded = fsync(directory) == 0 || errno == EINVAL;
    (void)close(directory);
    return succeeded ? LARDER_OK : LARDER_ERROR_IO;
}

LarderStatus larder_file_storage_adopt(int descriptor, LarderStorage **storage)
{
    REQUIRE_ARGUMENT(descriptor >= 0 && storage != NULL);
    REQUIRE(flock(descriptor, LOCK_EX | LOCK_NB) == 0, status_from_errno());

    FileStorage *file = malloc(sizeof *file);
    REQUIRE(file != NULL, LARDER_ERROR_OUT_OF_MEMORY);
    file->interface = (LarderStorage){file_read, file_write, file_resize,
                                      file_synchronize, file_get_size, file_destroy};
    file->descriptor = descriptor;
    *storage = &file->interface;
    return LARDER_OK;
}

LarderStatus larder_file_storage_open(const char *path, LarderStorage **storage)
{
    LarderStatus status;

    REQUIRE_ARGUMENT(path != NULL && storage != NULL);
    const int descriptor = open(path, O_RDWR | O_CREAT | O_CLOEXEC, NEW_FILE_PERMISSIONS);
    REQUIRE(descriptor >= 0, status_from_errno());
    CLEANUP_IF_ERROR(synchronize_parent_directory(path));
    CLEANUP_IF_ERROR(larder_file_storage_adopt(descriptor, storage));
    return LARDER_OK;

cleanup:
    (void)close(descriptor);
    return status;
}
