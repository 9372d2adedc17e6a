# Builds the plugin against an installed kernpipe, which pkg-config finds.
NAME = template
CFLAGS ?= -O2 -g -Wall -Wextra
PKG_CONFIG ?= pkg-config
PIPECTL ?= $(shell $(PKG_CONFIG) --variable=pipectl kernpipe)
plugindir ?= $(shell $(PKG_CONFIG) --variable=plugindir kernpipe)

$(NAME).so: $(NAME).c
	$(CC) -shared -fPIC -fvisibility=hidden -Wl,-z,defs $(CPPFLAGS) $(CFLAGS) $(LDFLAGS) -o $@ $^ \
		$(shell $(PKG_CONFIG) --cflags --libs kernpipe) -ldl

check: $(NAME).so
	KERNPIPE_PLUGIN_PATH="$$PWD" $(PIPECTL) conform --backend $(NAME) $(CASES)

install: $(NAME).so
	install -D -m 644 -t "$(DESTDIR)$(plugindir)" $^

clean:
	$(RM) $(NAME).so

.PHONY: check install clean
