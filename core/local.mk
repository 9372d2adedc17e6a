lib_LTLIBRARIES = libkernpipe.la
pkgconfig_DATA = core/kernpipe.pc
include_HEADERS = core/include/kernpipe.h
pkginclude_HEADERS = \
	core/include/kernpipe/compile.h \
	core/include/kernpipe/inventory.h \
	core/include/kernpipe/pipeline.h \
	plugin-api/kernpipe/builder.h \
	plugin-api/kernpipe/flow.h \
	plugin-api/kernpipe/ir.h \
	plugin-api/kernpipe/pass.h \
	plugin-api/kernpipe/plugin.h \
	plugin-api/kernpipe/support.h

libkernpipe_la_CPPFLAGS = $(AM_CPPFLAGS) -I$(top_srcdir)/core $(XXHASH_CFLAGS) \
	-DKP_PLUGIN_FOLDER='"$(plugindir)"' -DKP_DATA_FOLDER='"$(pkgdatadir)"'
libkernpipe_la_LIBADD = $(XXHASH_LIBS) -ldl -lm
libkernpipe_la_LDFLAGS = -version-info 0:0:0 -Wl,--build-id -Wl,-Bsymbolic-functions \
	-Wl,--version-script=$(top_srcdir)/core/kernpipe.map
EXTRA_libkernpipe_la_DEPENDENCIES = core/kernpipe.map
EXTRA_DIST += core/kernpipe.map

libkernpipe_la_SOURCES =
libkernpipe_la_SOURCES += core/analysis/analysis.h
libkernpipe_la_SOURCES += core/analysis/derive_facts.c
libkernpipe_la_SOURCES += core/analysis/facts.c
libkernpipe_la_SOURCES += core/analysis/facts.h
libkernpipe_la_SOURCES += core/analysis/ranges.c
libkernpipe_la_SOURCES += core/expand/loops.c
libkernpipe_la_SOURCES += core/expand/loops.h
libkernpipe_la_SOURCES += core/flow/graph.c
libkernpipe_la_SOURCES += core/flow/graph.h
libkernpipe_la_SOURCES += core/flow/loops.c
libkernpipe_la_SOURCES += core/flow/structure.c
libkernpipe_la_SOURCES += core/flow/values.c
libkernpipe_la_SOURCES += core/flow/variables.c
libkernpipe_la_SOURCES += core/flow/variables.h
libkernpipe_la_SOURCES += core/ir/attribute.c
libkernpipe_la_SOURCES += core/ir/build_structure.c
libkernpipe_la_SOURCES += core/ir/build_values.c
libkernpipe_la_SOURCES += core/ir/builder.c
libkernpipe_la_SOURCES += core/ir/evaluate.c
libkernpipe_la_SOURCES += core/ir/evaluate.h
libkernpipe_la_SOURCES += core/ir/evaluate_float.c
libkernpipe_la_SOURCES += core/ir/float_bits.c
libkernpipe_la_SOURCES += core/ir/ir.h
libkernpipe_la_SOURCES += core/ir/module.c
libkernpipe_la_SOURCES += core/ir/op.c
libkernpipe_la_SOURCES += core/ir/op_table.c
libkernpipe_la_SOURCES += core/ir/op_table.h
libkernpipe_la_SOURCES += core/ir/ops.def
libkernpipe_la_SOURCES += core/ir/predicate.c
libkernpipe_la_SOURCES += core/ir/region.c
libkernpipe_la_SOURCES += core/ir/signature.c
libkernpipe_la_SOURCES += core/ir/signature.h
libkernpipe_la_SOURCES += core/ir/type.c
libkernpipe_la_SOURCES += core/ir/value.c
libkernpipe_la_SOURCES += core/ir/verify.c
libkernpipe_la_SOURCES += core/ir/verify.h
libkernpipe_la_SOURCES += core/ir/verify_op.c
libkernpipe_la_SOURCES += core/ir/verify_signature.c
libkernpipe_la_SOURCES += core/loader/descriptor.c
libkernpipe_la_SOURCES += core/loader/descriptor.h
libkernpipe_la_SOURCES += core/loader/inventory.c
libkernpipe_la_SOURCES += core/loader/loader.c
libkernpipe_la_SOURCES += core/loader/loader.h
libkernpipe_la_SOURCES += core/passes/infer_spaces.c
libkernpipe_la_SOURCES += core/passes/inline.c
libkernpipe_la_SOURCES += core/passes/inline.h
libkernpipe_la_SOURCES += core/loader/notes.c
libkernpipe_la_SOURCES += core/loader/notes.h
libkernpipe_la_SOURCES += core/passes/passes.def
libkernpipe_la_SOURCES += core/passes/passes.h
libkernpipe_la_SOURCES += core/passes/promote.c
libkernpipe_la_SOURCES += core/pipeline/defaults.c
libkernpipe_la_SOURCES += core/pipeline/diff.c
libkernpipe_la_SOURCES += core/pipeline/pipeline.c
libkernpipe_la_SOURCES += core/pipeline/pipeline.h
libkernpipe_la_SOURCES += core/pipeline/run.c
libkernpipe_la_SOURCES += core/pipeline/stage.h
libkernpipe_la_SOURCES += core/pipeline/string.c
libkernpipe_la_SOURCES += core/runtime/ahead_of_time.c
libkernpipe_la_SOURCES += core/runtime/argument_block.h
libkernpipe_la_SOURCES += core/runtime/buffer.c
libkernpipe_la_SOURCES += core/runtime/compile.c
libkernpipe_la_SOURCES += core/runtime/compile.h
libkernpipe_la_SOURCES += core/runtime/context.c
libkernpipe_la_SOURCES += core/runtime/context.h
libkernpipe_la_SOURCES += core/runtime/device.c
libkernpipe_la_SOURCES += core/runtime/kernel.c
libkernpipe_la_SOURCES += core/runtime/launch.c
libkernpipe_la_SOURCES += core/runtime/module.c
libkernpipe_la_SOURCES += core/runtime/objects.h
libkernpipe_la_SOURCES += core/runtime/queue.c
libkernpipe_la_SOURCES += core/runtime/source.c
libkernpipe_la_SOURCES += core/runtime/variant.c
libkernpipe_la_SOURCES += core/store/bundle.c
libkernpipe_la_SOURCES += core/store/bundle.h
libkernpipe_la_SOURCES += core/store/cache.c
libkernpipe_la_SOURCES += core/store/cache.h
libkernpipe_la_SOURCES += core/store/file.c
libkernpipe_la_SOURCES += core/store/file.h
libkernpipe_la_SOURCES += core/support/error.c
libkernpipe_la_SOURCES += core/support/map.c
libkernpipe_la_SOURCES += core/support/memory.c
libkernpipe_la_SOURCES += core/support/memory.h
libkernpipe_la_SOURCES += core/support/text.c
libkernpipe_la_SOURCES += core/text/float_text.c
libkernpipe_la_SOURCES += core/text/parse.c
libkernpipe_la_SOURCES += core/text/parse_attribute.c
libkernpipe_la_SOURCES += core/text/parse_location.c
libkernpipe_la_SOURCES += core/text/parse_pattern.c
libkernpipe_la_SOURCES += core/text/parse_token.c
libkernpipe_la_SOURCES += core/text/parser.h
libkernpipe_la_SOURCES += core/text/print.c
libkernpipe_la_SOURCES += core/text/syntax.c
libkernpipe_la_SOURCES += core/text/syntax.h
