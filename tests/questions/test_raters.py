from click.testing import CliRunner

from benchmarks.raters import main


def test_kappa_and_bleu_come_from_the_sheets(tmp_path):
    for name, ratings in ("a", "yynn"), ("b", "ynnn"):
        lines = [f"What is meant by term {n}?,{rating}," for n, rating in enumerate(ratings)]
        (tmp_path / f"{name}.csv").write_text("\n".join(["question,rating,rewording", *lines]))
    printed = CliRunner().invoke(main, [str(tmp_path / "a.csv"), str(tmp_path / "b.csv")]).stdout
    assert "kappa, a and b | 0.500" in printed
    assert "rewordings | 1.000" in printed
