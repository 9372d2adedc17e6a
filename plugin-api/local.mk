# The two plugins to copy are installed as source. The tests build them with their own Makefiles.
backend_templatedir = $(docdir)/examples/backend
dist_backend_template_DATA = plugin-api/template/backend/Makefile plugin-api/template/backend/template.c
pass_templatedir = $(docdir)/examples/pass
dist_pass_template_DATA = plugin-api/template/pass/Makefile plugin-api/template/pass/trap-division.c
