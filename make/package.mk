# `make install` and `uninstall` (with PREFIX and DESTDIR), `make dist` and `make deb`.

PREFIX ?= /usr/local
BINDIR ?= $(PREFIX)/bin
LIBDIR ?= $(PREFIX)/lib
INCLUDEDIR ?= $(PREFIX)/include
DATADIR ?= $(PREFIX)/share

# Each installed file is mode:source:variable that holds a folder:path below it. Other files in this folder may add to
# the list.
INSTALLED_DOCS = $(foreach page,README.md CHANGELOG.md $(wildcard docs/*.*),644:$(page):DATADIR:doc/clef/$(page))
INSTALLED += 755:$(BUILD)/clef:BINDIR:clef \
             644:include/clef.h:INCLUDEDIR:clef.h \
             644:$(BUILD)/libclef.a:LIBDIR:libclef.a \
             644:$(BUILD)/$(SONAME):LIBDIR:$(SONAME) \
             644:$(BUILD)/clef.pc:LIBDIR:pkgconfig/clef.pc \
             644:$(BUILD)/clef.1:DATADIR:man/man1/clef.1 \
             644:packaging/arm-none-eabi.cmake:DATADIR:clef/arm-none-eabi.cmake \
             644:packaging/arm-none-eabi-clef.ini:DATADIR:meson/cross/arm-none-eabi-clef.ini \
             644:packaging/clef.bash:DATADIR:bash-completion/completions/clef

field = $(word $(1),$(subst :, ,$(2)))
installed_path = "$(DESTDIR)$($(call field,3,$(1)))/$(call field,4,$(1))"
define newline


endef
install_files = $(foreach file,$(1),install -D -m $(call field,1,$(file)) $(call field,2,$(file)) $(call installed_path,$(file))$(newline))

# The sources are not installed, so each link that leaves docs/ is replaced by its text.
define install_docs
$(call install_files,$(INSTALLED_DOCS))
sed -E -i 's|\[([^][]*)\]\(\.\./[^)]*\)|\1|g' "$(DESTDIR)$(DATADIR)"/doc/clef/docs/*.md
endef

.PHONY: install install-docs uninstall dist deb

install: all $(BUILD)/clef.pc $(BUILD)/clef.1
	$(call install_files,$(INSTALLED))
	$(install_docs)
	ln -sf $(SONAME) "$(DESTDIR)$(LIBDIR)/libclef.so"
	ln -sf clef "$(DESTDIR)$(BINDIR)/arm-none-eabi-clef"
	@if [ -z "$(DESTDIR)" ] && [ -w /etc/ld.so.cache ]; then ldconfig || true; fi

install-docs:
	$(install_docs)

uninstall:
	rm -f $(foreach file,$(INSTALLED) $(INSTALLED_DOCS),$(call installed_path,$(file))) "$(DESTDIR)$(LIBDIR)/libclef.so"
	rm -f "$(DESTDIR)$(BINDIR)/arm-none-eabi-clef"
	@rmdir "$(DESTDIR)$(DATADIR)/clef" "$(DESTDIR)$(DATADIR)/doc/clef/docs" "$(DESTDIR)$(DATADIR)/doc/clef" 2> /dev/null || true

$(BUILD)/clef.pc: packaging/clef.pc.in always
	@sed -e 's|@LIBDIR@|$(LIBDIR)|; s|@INCLUDEDIR@|$(INCLUDEDIR)|; s|@VERSION@|$(VERSION)|' $< > $@

$(BUILD)/clef.1: packaging/clef.1.in packaging/help_to_man.sed $(BUILD)/clef
	$(call step,MAN) $(BUILD)/clef --help | sed -E -f packaging/help_to_man.sed > $@.flags
	$(QUIET)sed -e 's|@VERSION@|$(VERSION)|' -e '/^@FLAGS@$$/{r $@.flags' -e 'd;}' $< > $@

# The archive has what re2c and Bison make, in generated/; see make/generate.mk.
ARCHIVE_NAME := clef-$(VERSION)
SHIPPED := $(FROM_RE2C) $(FROM_BISON) $(FROM_KHRONOS)

dist: $(addprefix $(GEN)/,$(SHIPPED))
	rm -rf $(BUILD)/dist && mkdir -p $(BUILD)/dist/$(ARCHIVE_NAME)/generated
	{ git ls-files 2> /dev/null | grep . || find . -type f ! -path './build/*' ! -path './$(BUILD)/*' \
	    ! -path '*/node_modules/*'; } | \
	    tar -cf - -T - | tar -xf - -C $(BUILD)/dist/$(ARCHIVE_NAME)
	tar -cf - -C $(GEN) $(SHIPPED) | tar -xf - -C $(BUILD)/dist/$(ARCHIVE_NAME)/generated
	sha256sum $(SCANNERS) > $(BUILD)/dist/$(ARCHIVE_NAME)/generated/re2c.sha256
	sha256sum $(GRAMMAR_INPUTS) > $(BUILD)/dist/$(ARCHIVE_NAME)/generated/bison.sha256
	sha256sum tools/spirv_tables.awk > $(BUILD)/dist/$(ARCHIVE_NAME)/generated/khronos.sha256
	tar -czf $(BUILD)/$(ARCHIVE_NAME).tar.gz --sort=name --owner=0 --group=0 -C $(BUILD)/dist $(ARCHIVE_NAME)

DEB_ROOT = $(BUILD)/deb
DEB_ARCHITECTURE = $(shell dpkg --print-architecture)

deb: all
	rm -rf $(DEB_ROOT)
	umask 022 && $(MAKE) install DESTDIR=$(DEB_ROOT) PREFIX=/usr LIBDIR=/usr/lib/$(shell $(CC) -print-multiarch)
	find $(DEB_ROOT)/usr/bin $(DEB_ROOT)/usr/lib -type f \( -name clef -o -name '*.so*' \) -exec strip --strip-unneeded {} +
	gzip -9n $(DEB_ROOT)/usr/share/man/man1/clef.1
	install -d -m 755 $(DEB_ROOT)/DEBIAN
	sed -e 's|@VERSION@|$(VERSION)|; s|@ARCHITECTURE@|$(DEB_ARCHITECTURE)|' \
	    -e "s|@GLIBC@|$$(getconf GNU_LIBC_VERSION | cut -d ' ' -f 2)|" packaging/control.in > $(DEB_ROOT)/DEBIAN/control
	echo 'activate-noawait ldconfig' > $(DEB_ROOT)/DEBIAN/triggers
	dpkg-deb --root-owner-group --build $(DEB_ROOT) $(BUILD)/clef_$(VERSION)_$(DEB_ARCHITECTURE).deb
