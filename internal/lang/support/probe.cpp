// What a traced program calls. Package trace describes the report.
#include <cstdint>
#include <cstring>
#include <string>
#include <unistd.h>

namespace {

enum Kind : uint32_t { whole, real, line };
constexpr uint32_t perSite = 40, perCall = 2048, maxCases = 8, slots = 1 << 12;

struct Event {
    uint32_t site;
    Kind kind;
    int64_t a, b;
};

struct __attribute__((packed)) {
    char kind;
    uint32_t size;
    uint64_t steps;
    Event events[perCall];
} report;
uint32_t used, call = 1;

// How often each site was passed, by a hash of the site. A count of an earlier call is stale.
struct Count {
    uint32_t site, call, times;
} counts[slots];

uint32_t timesPassed(uint32_t site) {
    report.steps++;
    uint32_t at = site * 2654435761u >> 20;
    for (int tries = 0; tries < 8 && counts[at].call == call && counts[at].site != site; tries++) at = (at + 1) % slots;
    if (counts[at].call != call) counts[at] = {site, call, 0};
    return ++counts[at].times;
}

void add(uint32_t site, Kind kind, int64_t a, int64_t b) {
    if (timesPassed(site) <= (kind == line ? 1 : perSite) && used < perCall) report.events[used++] = {site, kind, a, b};
}

void addReals(uint32_t site, double a, double b) {
    int64_t bits[2];
    std::memcpy(&bits[0], &a, 8);
    std::memcpy(&bits[1], &b, 8);
    add(site, real, bits[0], bits[1]);
}

template <class T> void addItems(uint32_t site, const T *a, const T *b, size_t size) {
    for (size_t i = 0; i < size && i < perSite; i++) {
        add(site, whole, a[i], b[i]);
        if (a[i] != b[i]) return;
    }
}

void addTexts(uint32_t site, const char *a, size_t size, const char *b) {
    add(site, whole, size, std::strlen(b));
    if (size == std::strlen(b)) addItems(site + 1, a, b, size);
}

// A site is named for where its probe returns to, with room for the cases of a switch.
uint32_t siteAt(void *address) { return maxCases * uint32_t((char *) address - (char *) &report); }

// The library's code is shared, so its sites are told apart by the program's block that called it.
uint32_t lastBlock;

struct Mark {
    int32_t offset, line;
};

}  // namespace

#define SITE siteAt(__builtin_return_address(0))
#define LIBRARY_SITE (SITE + lastBlock * 40503)

extern "C" {

extern const Mark __start_quarry_lines[] __attribute__((weak)), __stop_quarry_lines[] __attribute__((weak));

void quarry_report() {
    report.kind = 'T';
    report.size = 8 + used * sizeof(Event);
    for (size_t at = 0; at < 5 + report.size;) {
        ssize_t n = write(3, (char *) &report + at, 5 + report.size - at);
        if (n <= 0) _exit(1);
        at += n;
    }
    report.steps = used = 0;
    call++;
}

void __sanitizer_cov_trace_pc() {
    lastBlock = SITE;
    if (!__start_quarry_lines || timesPassed(lastBlock + 1) > 1) return;
    for (const Mark *mark = __start_quarry_lines; mark < __stop_quarry_lines; mark++) {
        if ((char *) mark + mark->offset == __builtin_return_address(0)) add(lastBlock, line, mark->line, 0);
    }
}

void __sanitizer_cov_trace_cmp1(int8_t a, int8_t b) { add(SITE, whole, a, b); }
void __sanitizer_cov_trace_cmp2(int16_t a, int16_t b) { add(SITE, whole, a, b); }
void __sanitizer_cov_trace_cmp4(int32_t a, int32_t b) { add(SITE, whole, a, b); }
void __sanitizer_cov_trace_cmp8(int64_t a, int64_t b) { add(SITE, whole, a, b); }
void __sanitizer_cov_trace_cmpf(float a, float b) { addReals(SITE, a, b); }
void __sanitizer_cov_trace_cmpd(double a, double b) { addReals(SITE, a, b); }
void __sanitizer_cov_trace_const_cmp2(int16_t a, int16_t b) { add(SITE, whole, a, b); }
void __sanitizer_cov_trace_const_cmp4(int32_t a, int32_t b) { add(SITE, whole, a, b); }
void __sanitizer_cov_trace_const_cmp8(int64_t a, int64_t b) { add(SITE, whole, a, b); }

// The test of a bool tells nothing.
void __sanitizer_cov_trace_const_cmp1(int8_t a, int8_t b) {
    if ((a | b) & ~1) add(SITE, whole, a, b);
}

// The cases come after their count and their width in bits.
void __sanitizer_cov_trace_switch(int64_t value, int64_t *cases) {
    for (uint32_t i = 0; i < cases[0] && i < maxCases; i++) {
        if (cases[1] == 32) add(SITE + i, whole, int32_t(value), int32_t(cases[2 + i]));
        else add(SITE + i, whole, value, cases[2 + i]);
    }
}

void quarry_library_cmp1(int8_t a, int8_t b) { add(LIBRARY_SITE, whole, a, b); }
void quarry_library_cmp2(int16_t a, int16_t b) { add(LIBRARY_SITE, whole, a, b); }
void quarry_library_cmp4(int32_t a, int32_t b) { add(LIBRARY_SITE, whole, a, b); }
void quarry_library_cmp8(int64_t a, int64_t b) { add(LIBRARY_SITE, whole, a, b); }
void quarry_library_cmpf(float a, float b) { addReals(LIBRARY_SITE, a, b); }
void quarry_library_cmpd(double a, double b) { addReals(LIBRARY_SITE, a, b); }

int quarry_memcmp(const char *a, const char *b, size_t size) {
    addItems(LIBRARY_SITE, a, b, size);
    return size ? std::memcmp(a, b, size) : 0;
}

int quarry_compare_ints(const int *a, const int *b, size_t size) {
    addItems(LIBRARY_SITE, a, b, size);
    return std::memcmp(a, b, size * sizeof(int));
}

int quarry_strcmp(const char *a, const char *b) {
    addTexts(LIBRARY_SITE, a, std::strlen(a), b);
    return std::strcmp(a, b);
}

int quarry_string_compare(const std::string &a, const char *b) {
    addTexts(LIBRARY_SITE, a.data(), a.size(), b);
    return a.compare(b);
}

}  // extern "C"
