from tui.terminal.pacing import PROBE, WINDOW, Pacer


def test_frames_wait_for_a_terminal_that_is_behind_and_go_when_it_answers():
    pacer = Pacer()
    assert pacer.sent(WINDOW, now=0) == PROBE
    pacer.answered(now=0.3)
    assert pacer.sent(2 * WINDOW, now=1) == PROBE
    assert pacer.delay(now=1.5) > 1
    assert pacer.expecting
    pacer.answered(now=1.6)
    assert pacer.delay(now=1.6) == 0
    assert not pacer.expecting


def test_a_terminal_that_never_answers_is_sent_no_more_than_a_slow_link_carries():
    pacer, total = Pacer(), 0
    for tick in range(300):
        if not pacer.delay(tick / 30):
            pacer.sent(3000, tick / 30)
            total += 3000
    assert 20_000 * 10 < total < 32_000 * 10
