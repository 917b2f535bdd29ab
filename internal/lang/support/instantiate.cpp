// A plugin for g++, loaded only to precompile a header. It adds #pragma quarry instantiate.
//
// g++ puts off instantiating the templates that a header's own functions use until the end of every
// program, and for <bits/stdc++.h> that is most of the time that a small one takes. The pragma
// instantiates them at once, so that they are saved with the header.
//
// The declarations are the compiler's own, since few hosts have its plugin headers. They are no
// promise of g++'s, and version 14 crashes on a header that is made so. Allow another version only
// once all the tests pass with it.
#if __GNUC__ != 12
#error "this plugin is only for g++ 12"
#endif

struct cpp_reader;
enum insert_option { NO_INSERT };
void instantiate_pending_templates(int retries);
void c_register_pragma(const char *space, const char *name, void (*handler)(cpp_reader *));

static void instantiate(cpp_reader *) { instantiate_pending_templates(0); }

static void addPragma(void *, void *) { c_register_pragma("quarry", "instantiate", instantiate); }

extern "C" {

int get_named_event_id(const char *name, insert_option);
void register_callback(const char *plugin, int event, void (*callback)(void *, void *), void *data);

int plugin_is_GPL_compatible;

int plugin_init(void *, void *) {
    register_callback("instantiate", get_named_event_id("PLUGIN_PRAGMAS", NO_INSERT), addPragma, nullptr);
    return 0;
}

}  // extern "C"
