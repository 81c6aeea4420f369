import os
import subprocess
import sys

import numpy as np
import pygame
import pytest

from game.model.events import Died, GameEnded, Moved, RoundBegan, Wounded
from game.model.terms import Gait, Outcome
from game.render.playback import Playback
from game.render.playback.sound_effects import SoundEffect
from game.render.sound import Speaker
from game.render.sound.synthesis import SAMPLE_RATE, wave_of
from tests.render.sample_events import frames, sample_table, shot


def heard(*events):
    """Each noise, with the Wounds that the Deer is seen to have lost as it sounds."""
    playback = Playback(sample_table())
    playback.enqueue(events)
    return [
        (noise, playback.table.models["deer"].lost)
        for _ in frames(playback)
        for noise in playback.take_sounds()
    ]


def test_dice_fall_then_the_bow_sings_and_the_hit_is_heard_as_it_is_seen():
    assert heard(shot(), Wounded("deer", 3, "Bow", "sol")) == [
        (SoundEffect.DICE, 0),
        (SoundEffect.BOW, 0),
        (SoundEffect.HIT, 3),
    ]


@pytest.mark.parametrize(
    ("event", "noises"),
    [
        (shot(dice=(1, 2), shooting=False), [SoundEffect.DICE, SoundEffect.SWISH]),
        (Moved({"sol": ((8, 8), (8, 10))}, Gait.WALK), [SoundEffect.STEPS]),
        (Moved({"sol": ((8, 8), (8, 8))}, Gait.WALK), []),
        (Died("deer", "sol"), [SoundEffect.FALL]),
        (RoundBegan(2, 6), [SoundEffect.HORN]),
        (GameEnded(Outcome.VICTORY), [SoundEffect.TRIUMPH]),
        (GameEnded(Outcome.DEFEAT), [SoundEffect.DUSK]),
    ],
)
def test_what_an_event_sounds_like(event, noises):
    assert [noise for noise, _ in heard(event)] == noises


def test_what_is_skipped_is_not_heard():
    playback = Playback(sample_table())
    playback.enqueue([shot(), Wounded("deer", 3, "Bow", "sol"), RoundBegan(2, 6)])
    playback.skip()
    playback.update(5)

    assert playback.take_sounds() == []


@pytest.mark.parametrize("noise", SoundEffect)
def test_every_noise_is_short_and_quiet_and_neither_end_clicks(noise):
    wave = wave_of(noise)

    assert 0.1 < len(wave) / SAMPLE_RATE < 2
    assert 0.05 < np.abs(wave).max() <= 0.401
    assert max(abs(wave[0]), abs(wave[-1])) < 0.001


@pytest.fixture
def speaker():
    pygame.mixer.quit()
    yield Speaker()
    pygame.mixer.quit()


def test_a_flurry_of_one_noise_is_played_once_at_the_volume_asked(speaker):
    speaker.play([SoundEffect.DUSK] * 5, 0.5, 0.01)

    sounds = [pygame.Channel(n).get_sound() for n in range(pygame.mixer.get_num_channels())]
    assert [sound.get_volume() for sound in sounds if sound] == [0.5]


def test_a_muted_game_leaves_the_device_alone(speaker):
    speaker.play([SoundEffect.HIT], 0, 0.01)

    assert pygame.mixer.get_init() is None


def test_with_no_device_it_plays_on_and_says_nothing():
    program = (
        "import sys; from game.render.sound.speaker import SoundEffect, Speaker;"
        "Speaker().play(SoundEffect, 1, 0); print('still here', file=sys.stderr)"
    )
    absent = os.environ | {"SDL_AUDIODRIVER": "alsa", "AUDIODEV": "no-such-device"}

    done = subprocess.run([sys.executable, "-c", program], env=absent, capture_output=True)

    assert (done.returncode, done.stderr.strip()) == (0, b"still here")
