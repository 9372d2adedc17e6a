/* Loads a code object. HIP is given no size, so like a real loader it trusts the ELF's offsets. */
#include "module.h"

#include <string.h>

enum {
    MACHINE_AMDGPU = 224,
    ABI_AMDGPU_HSA = 64,
    NOTE_METADATA = 32,
    FEATURE_OFF = 2,
    FEATURE_ON = 3,
};

enum {
    RELOCATE_NONE = 0,
    RELOCATE_LOW = 1,
    RELOCATE_HIGH = 2,
    RELOCATE_ABSOLUTE = 3,
    RELOCATE_RELATIVE = 13,
};

static Elf64_Ehdr header_of(const uint8_t *file)
{
    Elf64_Ehdr header;

    memcpy(&header, file, sizeof header);
    return header;
}

static Elf64_Phdr segment_of(const uint8_t *file, size_t index)
{
    Elf64_Phdr segment;

    memcpy(&segment, file + header_of(file).e_phoff + index * sizeof segment, sizeof segment);
    return segment;
}

static Elf64_Shdr section_of(const uint8_t *file, size_t index)
{
    Elf64_Shdr section;

    memcpy(&section, file + header_of(file).e_shoff + index * sizeof section, sizeof section);
    return section;
}

static int check_header(const uint8_t *file)
{
    if (strncmp((const char *)file, ELFMAG, SELFMAG) != 0)
        return refuse(hipErrorInvalidImage, "the image is not an ELF file");

    Elf64_Ehdr header = header_of(file);
    int version = header.e_ident[EI_ABIVERSION] + 2;
    int newest = runtime.version >= 60300000 ? 6 : runtime.version >= 50600000 ? 5 : 4;

    if (header.e_machine != MACHINE_AMDGPU || header.e_ident[EI_OSABI] != ABI_AMDGPU_HSA ||
        header.e_type != ET_DYN)
        return refuse(hipErrorInvalidImage, "the image is not a linked HSA code object");
    if (version < 4 || version > newest)
        return refuse(hipErrorInvalidImage, "this runtime cannot load code object v%d", version);
    if (bit_field(header.e_flags, 0, 8) != runtime.architecture->elf_machine ||
        bit_field(header.e_flags, 8, 2) == FEATURE_ON ||
        bit_field(header.e_flags, 10, 2) == FEATURE_OFF)
        return refuse(hipErrorNoBinaryForGpu, "the code is not for %s",
                      runtime.architecture->target_id);
    return hipSuccess;
}

static void map_segments(hip_module *module, const uint8_t *file)
{
    /* A widened scalar load may run this far past the end. */
    const size_t slack = 64;
    code *program = &module->code;
    region mapped = {.kind = REGION_INTERNAL};
    size_t count = header_of(file).e_phnum;

    for (size_t i = 0; i < count; i++) {
        Elf64_Phdr segment = segment_of(file, i);
        uint64_t end = segment.p_vaddr + segment.p_memsz;

        if (segment.p_type != PT_LOAD)
            continue;
        mapped.size = end;
        if (!(segment.p_flags & PF_W))
            mapped.constant_size = end;
        if (segment.p_flags & PF_X) {
            program->text_start = segment.p_vaddr;
            program->text_end = end;
        }
    }
    mapped.data = program->image = kp_allocate(mapped.size + slack, 1);
    for (size_t i = 0; i < count; i++) {
        Elf64_Phdr segment = segment_of(file, i);

        if (segment.p_type == PT_LOAD)
            memcpy(program->image + segment.p_vaddr, file + segment.p_offset, segment.p_filesz);
    }
    module->image_size = mapped.size;
    program->address = region_add(mapped);
    program->decoded =
        kp_allocate((program->text_end - program->text_start) / 4 + 1, sizeof(void *));
}

static int relocate(hip_module *module, const Elf64_Rela *relocation)
{
    const Elf64_Sym *symbol = &module->symbols[ELF64_R_SYM(relocation->r_info)];
    uint8_t *place = module->code.image + relocation->r_offset;
    uint64_t value = module->code.address + symbol->st_value + relocation->r_addend;
    unsigned type = ELF64_R_TYPE(relocation->r_info);
    uint32_t half = type == RELOCATE_HIGH ? value >> 32 : value;

    if (symbol != module->symbols && symbol->st_shndx == SHN_UNDEF)
        return refuse(hipErrorInvalidImage, "'%s' is undefined",
                      module->symbol_names + symbol->st_name);
    if (type == RELOCATE_ABSOLUTE || type == RELOCATE_RELATIVE)
        memcpy(place, &value, sizeof value);
    else if (type == RELOCATE_LOW || type == RELOCATE_HIGH)
        memcpy(place, &half, sizeof half);
    else if (type != RELOCATE_NONE)
        misuse("unknown relocation %u", type);
    return hipSuccess;
}

static int link_sections(hip_module *module, const uint8_t *file)
{
    const uint8_t *image = module->code.image;
    size_t count = header_of(file).e_shnum;
    int status = hipSuccess;

    for (size_t i = 0; i < count; i++) {
        Elf64_Shdr section = section_of(file, i);

        if (section.sh_type == SHT_DYNSYM) {
            module->symbols = (const Elf64_Sym *)(image + section.sh_addr);
            module->symbol_count = section.sh_size / sizeof(Elf64_Sym);
            module->symbol_names = (const char *)image + section_of(file, section.sh_link).sh_addr;
        }
    }
    if (!module->symbols)
        return refuse(hipErrorInvalidImage, "there are no dynamic symbols");
    for (size_t i = 0; i < count; i++) {
        Elf64_Shdr section = section_of(file, i);

        if (section.sh_type != SHT_RELA || !(section.sh_flags & SHF_ALLOC))
            continue;
        for (size_t at = 0; !status && at < section.sh_size; at += sizeof(Elf64_Rela))
            status = relocate(module, (const Elf64_Rela *)(image + section.sh_addr + at));
    }
    return status;
}

static const Elf64_Sym *find_symbol(const hip_module *module, const char *name)
{
    for (size_t i = 1; i < module->symbol_count; i++) {
        const Elf64_Sym *symbol = &module->symbols[i];

        if (symbol->st_shndx != SHN_UNDEF && !strcmp(module->symbol_names + symbol->st_name, name))
            return symbol;
    }
    return NULL;
}

static int add_function(hip_module *module, const kernel_facts *facts)
{
    const Elf64_Sym *symbol = find_symbol(module, facts->symbol);

    if (!symbol || symbol->st_value % 64 ||
        symbol->st_value + sizeof(descriptor) > module->image_size)
        return refuse(hipErrorInvalidImage, "'%s' has no descriptor", facts->name);

    hip_function *function = handle_create("function", sizeof *function);
    descriptor *kernel = &function->descriptor;

    function->module = module;
    function->facts = *facts;
    function->descriptor_offset = symbol->st_value;
    memcpy(kernel, module->code.image + symbol->st_value, sizeof *kernel);
    KP_PUSH(module->functions, function);

    uint32_t lanes = bit_field(kernel->properties, 10, 1) ? 32 : 64;

    if (kernel->lds_size != facts->lds_size || kernel->scratch_size != facts->scratch_size ||
        lanes != facts->lanes)
        misuse("the descriptor and the metadata of '%s' disagree", facts->name);
    if ((symbol->st_value + kernel->entry_offset) % 256)
        misuse("the entry of '%s' is not aligned to 256 bytes", facts->name);
    if (lanes != runtime.architecture->lanes)
        misuse("'%s' has waves of %u lanes, which are not simulated here", facts->name, lanes);
    return hipSuccess;
}

static bool read_notes(const uint8_t *notes, size_t size, kp_arena *arena, kernel_facts **kernels)
{
    for (size_t at = 0; at + sizeof(Elf64_Nhdr) <= size;) {
        Elf64_Nhdr note;

        memcpy(&note, notes + at, sizeof note);

        size_t content = at + sizeof note + (note.n_namesz + 3ull) / 4 * 4;

        at = content + (note.n_descsz + 3ull) / 4 * 4;
        if (note.n_type == NOTE_METADATA)
            return content + note.n_descsz <= size &&
                   read_metadata(notes + content, note.n_descsz, arena, kernels);
    }
    return false;
}

static int add_functions(hip_module *module, const uint8_t *file)
{
    kernel_facts *kernels = NULL;
    bool found = false;

    for (size_t i = 0; i < header_of(file).e_phnum && !found; i++) {
        Elf64_Phdr segment = segment_of(file, i);

        found = segment.p_type == PT_NOTE &&
                read_notes(file + segment.p_offset, segment.p_filesz, module->code.arena, &kernels);
    }

    int status =
        found ? hipSuccess : refuse(hipErrorInvalidImage, "the metadata is missing or malformed");

    for (size_t i = 0; !status && i < kp_array_count(kernels); i++)
        status = add_function(module, &kernels[i]);
    kp_array_free(kernels);
    return status;
}

static void unload(hip_module *module)
{
    for (size_t i = 0; i < kp_array_count(module->functions); i++)
        handle_retire(module->functions[i]);
    kp_array_free(module->functions);
    region_remove(module->code.address);
    kp_free(module->code.image);
    kp_free(module->code.decoded);
    kp_arena_free(module->code.arena);
    handle_retire(module);
}

int hipModuleLoadData(hip_module **module, const void *image)
{
    API_CALL;
    int status = check_header(image);

    if (status)
        return status;

    hip_module *loaded = handle_create("module", sizeof *loaded);

    loaded->device = current_device;
    loaded->code.architecture = runtime.architecture;
    loaded->code.arena = kp_arena_create();
    map_segments(loaded, image);
    status = link_sections(loaded, image);
    if (!status)
        status = add_functions(loaded, image);
    if (status)
        unload(loaded);
    else
        *module = loaded;
    return status;
}

int hipModuleUnload(hip_module *module)
{
    API_CALL;
    handle_check(module, "module");
    if (module->pending_launches)
        misuse("nothing has waited for a launch from this module");
    unload(module);
    return hipSuccess;
}

int hipModuleGetFunction(hip_function **function, hip_module *module, const char *name)
{
    API_CALL;
    handle_check(module, "module");
    for (size_t i = 0; i < kp_array_count(module->functions); i++) {
        if (!strcmp(module->functions[i]->facts.name, name)) {
            *function = module->functions[i];
            return hipSuccess;
        }
    }
    return refuse(hipErrorNotFound, "there is no kernel '%s'", name);
}

int hipModuleGetGlobal(void **address, size_t *size, hip_module *module, const char *name)
{
    API_CALL;
    handle_check(module, "module");

    const Elf64_Sym *symbol = find_symbol(module, name);

    if (!symbol || ELF64_ST_TYPE(symbol->st_info) != STT_OBJECT)
        return refuse(hipErrorNotFound, "there is no variable '%s'", name);
    *address = (void *)(uintptr_t)(module->code.address + symbol->st_value);
    *size = symbol->st_size;
    return hipSuccess;
}

int hipFuncGetAttribute(int *value, int attribute, hip_function *function)
{
    API_CALL;
    handle_check(function, "function");

    const kernel_facts *facts = &function->facts;
    const uint64_t values[] = {
        [HIP_FUNC_ATTRIBUTE_MAX_THREADS_PER_BLOCK] = facts->max_block,
        [HIP_FUNC_ATTRIBUTE_SHARED_SIZE_BYTES] = facts->lds_size,
        [HIP_FUNC_ATTRIBUTE_LOCAL_SIZE_BYTES] = facts->scratch_size,
        [HIP_FUNC_ATTRIBUTE_NUM_REGS] = facts->vector_registers,
        [HIP_FUNC_ATTRIBUTE_MAX_DYNAMIC_SHARED_SIZE_BYTES] = MAX_LDS - facts->lds_size,
    };

    if (attribute < 0 || (size_t)attribute >= KP_COUNT_OF(values))
        misuse("attribute %d is not simulated", attribute);
    *value = (int)values[attribute];
    return hipSuccess;
}
