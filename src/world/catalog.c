// The models and kernels of this build, by name.
#include "world/world.h"

#define FAMILY_ADDRESS(name) &dv_##name,
static const Family *const FAMILIES[] = {EACH_MODEL(FAMILY_ADDRESS) NULL};

#define ISA_NAME(isa, unused) #isa,
static const char *const ISA_NAMES[] = {EACH_ISA(ISA_NAME, )};

static const Preset *preset_at(size_t index, const Family **family) {
    for (size_t f = 0; FAMILIES[f]; index -= FAMILIES[f++]->preset_count)
        if (index < FAMILIES[f]->preset_count) return &(*family = FAMILIES[f])->presets[index];
    return NULL;
}

const drove_model *drove_model_at(size_t index) {
    const Family *family = NULL;
    const Preset *preset = preset_at(index, &family);
    return preset ? &preset->model : NULL;
}

static const char *model_name_at(const void *unused, size_t index) {
    (void)unused;
    const drove_model *model = drove_model_at(index);
    return model ? model->name : NULL;
}

drove_status dv_preset_find(const char *name, const Family **family, const Preset **preset, drove_error *error) {
    int index = dv_names_find((Names){"model", model_name_at}, name, error);
    if (index < 0) return DROVE_INVALID;
    *preset = preset_at(index, family);
    return DROVE_OK;
}

// Only the last instruction sets of a build can be ones that the processor lacks. VBMI2 is not used: it marks the
// processors (Ice Lake, Zen 4 and later) that keep their clock speed under AVX-512.
static size_t usable_isas(void) {
    size_t count = ISA_COUNT;
#if defined(__x86_64__) && defined(__GNUC__)
    bool wide = __builtin_cpu_supports("avx512dq") && __builtin_cpu_supports("avx512vl") &&
                __builtin_cpu_supports("avx512vbmi2");
    count -= !wide && dv_text_same(ISA_NAMES[count - 1], "avx512");
    count -= count > 0 && !__builtin_cpu_supports("avx2") && dv_text_same(ISA_NAMES[count - 1], "avx2");
#endif
    return count;
}

const char *dv_kernel_name(Isa isa, bool all_pairs) { return all_pairs ? "all-pairs" : ISA_NAMES[isa]; }

const char *drove_kernel_at(size_t index) {
    return index <= usable_isas() ? dv_kernel_name(index ? (Isa)(index - 1) : 0, index == 0) : NULL;
}

static const char *kernel_name_at(const void *unused, size_t index) {
    (void)unused;
    return index ? drove_kernel_at(index - 1) : "auto";
}

drove_status dv_kernel_find(const char *name, Isa *isa, bool *all_pairs, drove_error *error) {
    Names kernels = {"kernel", kernel_name_at};
    int index = dv_names_find(kernels, name ? name : "auto", NULL);
    if (index < 0) {
        dv_message_start(error, DROVE_INVALID, "no kernel %q runs here; choose from auto", name);
        for (size_t i = 0; drove_kernel_at(i); i++) dv_message_add(error, ", %s", drove_kernel_at(i));
        return DROVE_INVALID;
    }
    *all_pairs = index == 1;
    *isa = (Isa)(index < 2 ? usable_isas() - 1 : (size_t)index - 2);
    return DROVE_OK;
}
