from pairsmith.package.formatting import format_source


def test_style_files_of_the_users_are_ignored(tmp_path, monkeypatch):
    (tmp_path / ".clang-format").write_text("IndentWidth: 1\n")
    (tmp_path / ".clang-format-ignore").write_text("*\n")
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("PATH", "")
    formatted = format_source("a.h", "int f(int x){if(x){return 1;}return 0;}")
    assert (
        formatted == "int f(int x)\n{\n    if (x) {\n        return 1;\n    }\n    return 0;\n}\n"
    )


def test_lines_wrap_at_100_columns():
    formatted = format_source("a.c", "int sum = " + " + ".join(["1"] * 100) + ";\n")
    assert 96 < max(map(len, formatted.splitlines())) <= 100


def test_assembly_is_left_alone():
    assert format_source("a.S", "\tmovq  %rax,%rbx\n") == "\tmovq  %rax,%rbx\n"
