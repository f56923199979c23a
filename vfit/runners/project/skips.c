/* A preloaded library that makes some functions of a program return at once. The file VFIT_SKIPPED
 * holds the value to return, and then their sorted keys. The one with the key VFIT_KEPT still runs.
 *
 * System calls are made directly, since a test may define its own open or mmap.
 */
#define _GNU_SOURCE
#include <elf.h>
#include <fcntl.h>
#include <stdint.h>
#include <stdlib.h>
#include <sys/auxv.h>
#include <sys/mman.h>
#include <sys/syscall.h>
#include <unistd.h>

enum { PAGE_BYTES = 4096 };

static const char *mapped(const char *path, long *size) {
  long file = syscall(SYS_open, path, O_RDONLY);
  *size = syscall(SYS_lseek, file, 0L, SEEK_END);
  long start = syscall(SYS_mmap, 0L, *size, (long)PROT_READ, (long)MAP_PRIVATE, file, 0L);
  syscall(SYS_close, file);
  return start < 0 ? 0 : (const char *)start;
}

/* As in functions.py. */
static uint64_t hashed(uint64_t key, const char *text) {
  while (*text) key = key * 131 + (unsigned char)*text++;
  return key;
}

static int compare(const void *one, const void *other) {
  return (*(uint64_t *)one > *(uint64_t *)other) - (*(uint64_t *)one < *(uint64_t *)other);
}

static void return_at_once(uintptr_t function, unsigned char value) {
  const unsigned char code[] = {0xb8, value, 0, 0, 0, 0xc3}; /* mov $value, %eax; ret */
  uintptr_t page = function & -PAGE_BYTES;
  syscall(SYS_mprotect, page, function + sizeof code - page, PROT_READ | PROT_WRITE | PROT_EXEC);
  __builtin_memcpy((void *)function, code, sizeof code);
}

__attribute__((constructor)) static void start(void) {
  long size, list_size;
  const char *program = mapped("/proc/self/exe", &size), *chosen = getenv("VFIT_KEPT");
  const uint64_t *list = (const void *)mapped(getenv("VFIT_SKIPPED"), &list_size);
  if (!program || !list) return;
  uint64_t kept = chosen ? strtoull(chosen, 0, 10) : 0;
  const Elf64_Ehdr *head = (const void *)program;
  const Elf64_Shdr *sections = (const void *)(program + head->e_shoff);
  uintptr_t bias = getauxval(AT_ENTRY) - head->e_entry;
  for (const Elf64_Shdr *table = sections; table < sections + head->e_shnum; table++) {
    if (table->sh_type != SHT_SYMTAB) continue;
    const char *names = program + sections[table->sh_link].sh_offset, *file = "";
    const Elf64_Sym *symbol = (const void *)(program + table->sh_offset);
    for (const Elf64_Sym *end = symbol + table->sh_size / sizeof *symbol; symbol < end; symbol++) {
      if (ELF64_ST_TYPE(symbol->st_info) == STT_FILE) file = names + symbol->st_name;
      if (ELF64_ST_TYPE(symbol->st_info) != STT_FUNC || !symbol->st_shndx) continue;
      uint64_t key = ELF64_ST_BIND(symbol->st_info) == STB_LOCAL ? hashed(0, file) : 0;
      key = hashed(key, names + symbol->st_name);
      if (key != kept && bsearch(&key, list + 1, list_size / sizeof key - 1, sizeof key, compare))
        return_at_once(bias + symbol->st_value, list[0]);
    }
  }
  syscall(SYS_munmap, program, size);
}
