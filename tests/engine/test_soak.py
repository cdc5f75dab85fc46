from soak import STRIKES, soak


def test_nothing_is_lost_or_doubled_while_workers_postgres_and_the_provider_fail(
    postgres, tmp_path
):
    report = soak(tmp_path, postgres, conversations=30, seed=1, outages=[1])
    assert report.violations == []
    assert set(report.strikes) == set(STRIKES)
    assert report.provider_faults
    assert report.endings["main completed"] >= 24
