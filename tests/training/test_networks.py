"""Tiny untrained graders: what holds for them holds for the shipped ones."""

import numpy as np
import pytest
import torch
from tokenizers import Tokenizer, models, pre_tokenizers

from export.encoder import Encoder
from export.examples import collate, examples
from export.matching import with_hints
from export.network import Judge, Network, new_checker
from export.onnx_file import as_onnx, load_run, save_run
from export.questions import generator_training
from export.questions.generator import Design
from worker.errors import QuizmarkError
from worker.grading.calibration import Calibration
from worker.grading.model import Model
from worker.questions.generator import Generator
from worker.questions.prompts import Prompt

WORDS = ["[PAD]", "[UNK]", *(f"w{number}" for number in range(48))]
QUESTION, REFERENCE = [2, 3, 4], [5, 6, 7, 8, 3]
ANSWERS = [[5], [9, 8, 7, 6], list(range(2, 40)), [5, 6, 7, 8, 3], [11, 12]]


@pytest.fixture(scope="module")
def tokenizer():
    tokenizer = Tokenizer(models.WordLevel({word: at for at, word in enumerate(WORDS)}, "[UNK]"))
    tokenizer.pre_tokenizer = pre_tokenizers.Whitespace()
    return tokenizer


@pytest.fixture(scope="module", params=[True, False], ids=["bilstm", "lstm"])
def network(request):
    torch.manual_seed(0)
    encoder = Encoder(torch.randn(len(WORDS), 96), torch.rand(len(WORDS)) * 1e4, request.param)
    judges = [Judge(request.param) for _ in range(2)]
    for judge in judges:
        torch.nn.init.normal_(judge.linear.weight)
    return Network(encoder, new_checker(96, request.param), judges).eval().requires_grad_(False)


@pytest.fixture(scope="module")
def exported(network, tokenizer, tmp_path_factory):
    run = tmp_path_factory.mktemp("run")
    save_run(network, tokenizer, Calibration(), run)
    (run / "own.onnx").write_bytes(as_onnx(*load_run(run)))
    return Model.load(str(run / "own.onnx"))


def in_torch(network, answer):
    return network(*(torch.tensor([ids]) for ids in (QUESTION, REFERENCE, answer)))


def test_onnx_agrees_with_torch(network, exported):
    matches = exported.match(QUESTION, REFERENCE, ANSWERS)
    assert np.ptp([match.score for match in matches]) > 0.05
    for answer, match in zip(ANSWERS, matches, strict=True):
        score, verdicts, _, vector, *_ = (part[0].numpy() for part in in_torch(network, answer))
        ours = np.hstack([match.score, match.verdicts, match.vector])
        assert ours == pytest.approx(np.hstack([score, verdicts, vector]), abs=3e-3)


def test_padding_and_batch_order_do_not_change_a_score(exported):
    alone = [exported.match(QUESTION, REFERENCE, [answer])[0].score for answer in ANSWERS]
    backwards = exported.match(QUESTION, REFERENCE, ANSWERS[::-1])[::-1]
    assert [match.score for match in backwards] == pytest.approx(alone, abs=1e-5)


def test_training_reads_a_pair_as_serving_does(network, tokenizer):
    texts = [
        tuple(" ".join(WORDS[i] for i in ids) for ids in (QUESTION, REFERENCE, a)) for a in ANSWERS
    ]
    words = network.encoder.side(torch.arange(len(WORDS))[None]).alone[0]
    hinted = with_hints(examples(texts, network.encoder, tokenizer), network.checker, words)
    logits = torch.cat([judge(*collate(hinted, None)) for judge in network.judges]).mean(0)
    served = [in_torch(network, answer)[0].item() for answer in ANSWERS]
    assert logits[:, 0].sigmoid().tolist() == pytest.approx(served, abs=1e-3)


def test_a_vocabulary_that_does_not_fit_the_weights_is_refused(network):
    small = Tokenizer(models.WordLevel({"[UNK]": 0}, "[UNK]"))
    with pytest.raises(QuizmarkError, match="does not fit"):
        Model(as_onnx(network, small, Calibration()), "own")


def test_the_generator_learns_to_copy_unseen_words_and_onnx_follows_it(tokenizer, tmp_path):
    torch.manual_seed(0)
    trainee = generator_training.Generator(
        torch.randn(len(WORDS), 128), tokenizer, [], Design(32, 64)
    )

    def samples(chance):
        phrases = (
            " ".join(chance.sample(WORDS[2:40], chance.randint(1, 2))) for _ in range(64 * 150)
        )
        return [
            trainee.encode((Prompt(0, one, "", "w2 w3"), f"what is {one} ?")) for one in phrases
        ]

    generator_training.train_on(trainee, samples, 1, 0, tmp_path / "generator.pt")
    prompts = [Prompt(0, "w45 w41", "", "w2 w3"), Prompt(0, "w47", "", "w2 w3")]
    wordings = Generator(*trainee.as_onnx()).word(prompts)
    assert [" ".join(one.words) for one in wordings] == ["what is w45 w41 ?", "what is w47 ?"]
    chances = trainee.chances([trainee.encode((prompts[0], "what is w45 w41 ?"))])[0]
    assert wordings[0].chance == pytest.approx(chances.prod().item(), abs=0.03)
