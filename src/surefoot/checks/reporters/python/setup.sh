export PYTHONPATH="${PYTHONPATH:+$PYTHONPATH:}$CHECK_FOLDER/python/path"
export PYTEST_PLUGINS="surefoot_pytest${PYTEST_PLUGINS:+,$PYTEST_PLUGINS}"

# A Makefile often sets PYTHONPATH afresh, so the programs that lead to a runner add ours again.
for check_program in pytest python python3 coverage uv poetry pdm; do
    if command -v $check_program >/dev/null; then
        ln -s with-path "$CHECK_FOLDER/python/bin/$check_program"
    fi
done
export PATH="$CHECK_FOLDER/python/bin:$PATH"
