# Every path here is relative, so that the checkout's own may hold spaces.
BIN := .venv/bin
PYATARI := $(BIN)/pyatari
GAMES := poker nim three-card blackjack holdem

# A user's paths reach the shell through the environment, where no character in them is special.
unexport README PUBLISHED ROMS TURBO
export TURBO_PATH := $(value TURBO)
export ROMS_PATH := $(value ROMS)
export README_PATH := $(value README)
export PUBLISHED_PATH := $(value PUBLISHED)
# $(call path,NAME) sets $file to that variable, with a leading ~ expanded: not all shells do it.
path = file=$$$(1); case $$file in "~/"*) file=$$HOME/$${file\#??};; esac
# $(roms) exports PYATARI_ROMS as the whole path of ROMS=dir, since tests change their folder.
roms = $(call path,ROMS_PATH); file=$${file:-$$PYATARI_ROMS}; \
	if [ -n "$$file" ]; then PYATARI_ROMS=$$(CDPATH= cd -- "$$file" && pwd) || exit 2; export PYATARI_ROMS; fi
# $(turbo) does the same for PYATARI_TURBO and TURBO=file.
turbo = $(call path,TURBO_PATH); file=$${file:-$$PYATARI_TURBO}; \
	case $$file in "") ;; /*) export PYATARI_TURBO="$$file";; *) export PYATARI_TURBO="$$PWD/$$file";; esac

.PHONY: help run disk proof published entry test lint mutants conformance translation adapter bench boot vsix clean env dev-env bench-env tools dev-tools readme
.NOTPARALLEL:

help: ## Show this list
	@awk -F ':.*## ' '/^[a-z]+:.*## / { printf "make %-12s %s\n", $$1, $$2 }' Makefile

run: tools ## Build build/poker.atr, play it on atari800 and check it against the model
	$(PYATARI) build poker -o build/poker.atr
	$(PYATARI) verify poker --program build/poker.atr

disk: env ## Build build/games.atr: all five games and a menu
	set -e; for game in $(GAMES); do $(PYATARI) tokenize $$game -o build/games/$$game.bas; done
	$(PYATARI) build basic_src/disk/menu.bas $(GAMES:%=build/games/%.bas) -o build/games.atr

proof: tools ## Renew proofs/ on the built-in ROMs, and with ROMS=dir on Atari's too; it can be resumed
	$(PYATARI) verify poker --hands all --roms '' --record build/proof/poker.json
	$(PYATARI) verify poker --hands orders --roms '' --record build/proof/poker-orders.json
	@$(roms); if [ -z "$$PYATARI_ROMS" ]; then \
	    echo "Without ROMS=dir, proofs/poker-atari-roms.json is not renewed."; \
	else \
	    $(PYATARI) verify poker --hands all --record build/proof/poker-atari-roms.json; \
	fi
	set -e; for record in build/proof/*.json; do $(PYATARI) merge $$record -o proofs/$${record##*/}; done
	rm -r build/proof

published: readme tools ## README=path: restore, build and verify the published game
	@$(call path,README_PATH); $(PYATARI) poker restore -o build/published.lst -- "$$file"
	$(PYATARI) build build/published.lst -o build/published.atr
	@printf '\n%s\n' "1 of 2: by the standard rules. Expect a divergence: this game misjudges the royal flush."
	@$(PYATARI) verify poker --program build/published.atr; status=$$?; \
	case $$status in \
	    1) ;; \
	    0) echo "The known fault did not show." >&2; exit 1;; \
	    *) exit $$status;; \
	esac
	@printf '\n%s\n' "2 of 2: by the game's own rules, that fault included. Expect a pass."
	$(PYATARI) verify poker --program build/published.atr --rules published

entry: tools ## Make build/poker.zip, our poker's entry for the ten-liner contest
	$(PYATARI) entry poker -o build/poker.zip --category EXTREME-256 \
	    --keys '++++{ENTER}13' --keys '{ENTER}'

test: dev-tools ## Run the tests; with ROMS=dir, on Atari's own ROMs; with TURBO=file, Turbo-BASIC XL's too
	@$(roms); $(turbo); if [ -n "$$PYATARI_ROMS$$PYATARI_TURBO" ]; then $(PYATARI) doctor || exit; fi; $(BIN)/pytest -n auto --dist worksteal

lint: dev-env ## Check style, types and the import contracts
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/mypy examples/honey/model.py
	$(BIN)/lint-imports

mutants: tools ## Change the poker one token at a time, and check that verify notices; SAMPLE=n tries only n
	$(PYATARI) mutate poker --excused proofs/poker-survivors.toml $(if $(SAMPLE),--sample $(SAMPLE)) \
	    -- sh scripts/verify-poker $(PYATARI)

conformance: tools ## Hold --strict to Atari's recorded outcomes; with ROMS=dir, to 5,250 other programs
	@$(roms); $(BIN)/python -m conformance $${file:+--roms "$$PYATARI_ROMS" --seed 1003 --count 5250}

translation: tools ## Run 2,000 structured programs as Atari BASIC and under TURBO=file, and compare
	@$(roms); $(turbo); $(BIN)/python -m conformance.structured

adapter: tools ## Test pyatari dap with Microsoft's client; needs npm, and takes ROMS=dir and TURBO=file
	@command -v npm >/dev/null || { echo "This needs Node.js 20 or later, with npm." >&2; exit 3; }
	cd conformance/adapter && npm install --ignore-scripts --no-package-lock --no-audit --no-fund
	@$(roms); $(turbo); PYATARI=$(PYATARI) node --test --test-timeout=300000 conformance/adapter/adapter.test.js

bench: bench-env tools ## Run the benchmarks; PUBLISHED=listing adds the published game
	@$(call path,PUBLISHED_PATH); beside=../shared/published/video-poker.lst; \
	if [ -z "$$file" ] && [ -f $$beside ]; then file=$$beside; fi; \
	$(BIN)/python -m benchmarks.poker_frames $${file:+"$$file"}
	@$(BIN)/python -m benchmarks.toolchain
	@$(BIN)/python -m benchmarks.packing
	@$(BIN)/python -m benchmarks.editor
	@$(BIN)/python -m benchmarks.session
	@$(BIN)/python -m benchmarks.pictures
	@$(BIN)/python -m benchmarks.coverage
	@$(BIN)/python -m benchmarks.debugger
	@$(BIN)/python -m benchmarks.watch
	@$(BIN)/python -m benchmarks.release
	@$(BIN)/python -m benchmarks.odds
	@$(BIN)/python -m benchmarks.sweep
	@$(BIN)/python -m benchmarks.game_frames
	@$(BIN)/python -m benchmarks.explore

boot: dev-tools ## Assemble the disk's boot code again
	sh atari/disk/asm/assemble.sh

vsix: ## Build the VS Code extension, build/pyatari.vsix; needs npm
	@sh scripts/make-vsix

clean: ## Remove what was built, and the caches; keep .venv
	rm -rf build dist .hypothesis .*_cache
	find . -name .venv -prune -o -name .git -prune -o -name __pycache__ -prune -exec rm -rf {} +

env:
	@sh scripts/make-venv

dev-env:
	@sh scripts/make-venv dev

bench-env:
	@sh scripts/make-venv bench

tools: env
	@$(PYATARI) doctor --install

dev-tools: dev-env
	@$(PYATARI) doctor --install --dev

readme:
	@$(call path,README_PATH); \
	if [ -z "$$file" ]; then \
	    echo "Name your copy of the published game's README: make published README=path" >&2; exit 2; \
	elif [ ! -f "$$file" ]; then \
	    printf '%s: no such file\n' "$$file" >&2; exit 2; \
	fi
