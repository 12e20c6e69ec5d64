JOBS := $(shell nproc)

.PHONY: all demo test bench bench-specs packages clean

all: packages
	cmake -S . -B build
	cmake --build build --parallel $(JOBS) --target everyway

# A finding makes everyway exit with 1, and here that is success.
demo: all
	build/everyway check -n 3 examples/work_queue.c; test $$? = 1

test: all
	scripts/install-packages test
	cmake -S . -B build/sanitized -DEVERYWAY_TESTS=ON -DEVERYWAY_SANITIZE=ON
	cmake -S . -B build -DEVERYWAY_TESTS=ON
	cmake --build build --parallel $(JOBS)
	cmake --build build/sanitized --parallel $(JOBS)
	scripts/lint
	ctest --test-dir build --parallel $(JOBS) --output-on-failure
	ctest --test-dir build/sanitized --parallel $(JOBS) --output-on-failure

bench: all
	bench/speed.py build/everyway

bench-specs: all
	bench/spec_speed.py build/everyway

packages:
	scripts/install-packages build

clean:
	rm -rf build
