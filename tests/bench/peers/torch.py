"""PyTorch on the CPU, with its fused Adam."""

from sinir.rules import Rprop
from tests.bench.contest import variants


def train(job, stopwatch, precision, threads):
    import torch

    torch.set_num_threads(threads)
    (inputs, targets), rule = map(torch.from_numpy, job.rows(precision)), job.rule
    w1, b1, w2, b2 = parameters = [
        torch.tensor(each, requires_grad=True) for layer in job.layers(precision) for each in layer
    ]
    if isinstance(rule, Rprop):
        optimiser, squash = torch.optim.Rprop(parameters, rule.first_step), torch.sigmoid
        wanted, loss = targets, lambda nets, wanted: torch.nn.functional.mse_loss(squash(nets), wanted)
    else:
        optimiser, squash = torch.optim.Adam(parameters, rule.rate, fused=True), torch.nn.Softmax(dim=1)
        wanted, loss = targets.argmax(dim=1), torch.nn.functional.cross_entropy

    def nets(rows):
        return torch.addmm(b2, torch.addmm(b1, rows, w1).sigmoid(), w2)

    size = rule.batch_size(len(inputs))
    batches = list(zip(inputs.split(size), wanted.split(size), strict=True))
    with stopwatch:
        for rows, answers in batches * job.repeats:
            optimiser.zero_grad()
            loss(nets(rows), answers).backward()
            optimiser.step()
    return job.squared_error(squash(nets(inputs)).detach().numpy())


TRAIN = variants("PyTorch", train, threads=(1, 2))
