"""Loops written for the purpose in JAX, and compiled for each job. They are no ready-made peer, but a ceiling."""

from functools import cache

from sinir.rules import Adam, Rprop
from tests.bench.contest import variants


@cache
def _layered(rule):
    import jax
    import jax.numpy as jnp

    def nets(parameters, rows):
        (w1, b1), (w2, b2) = parameters
        return jax.nn.sigmoid(rows @ w1 + b1) @ w2 + b2

    def loss(parameters, rows, targets):
        if isinstance(rule, Adam):
            return -(targets * jax.nn.log_softmax(nets(parameters, rows))).sum() / len(rows)
        return ((jax.nn.sigmoid(nets(parameters, rows)) - targets) ** 2).sum() / 2

    def update(state, batch):
        (parameters, first, second, count), each = state, jax.tree.map
        slopes, count = jax.grad(loss)(parameters, *batch), count + 1
        if isinstance(rule, Adam):
            first = each(lambda m, g: 0.9 * m + 0.1 * g, first, slopes)
            second = each(lambda v, g: 0.999 * v + 0.001 * g * g, second, slopes)
            rate, unbias = rule.rate / (1 - 0.9**count), 1 / (1 - 0.999**count)
            steps = each(lambda m, v: rate * m / (jnp.sqrt(v * unbias) + 1e-8), first, second)
        elif isinstance(rule, Rprop):
            turns = each(lambda last, g: last * jnp.sign(g), first, slopes)
            second = each(lambda s, t: (s * jnp.select([t > 0, t < 0], [1.2, 0.5], 1)).clip(1e-6, 50), second, turns)
            first = each(lambda g, t: jnp.sign(g) * (t >= 0), slopes, turns)
            steps = each(jnp.multiply, first, second)
        else:
            steps = each(lambda g: rule.rate * g, slopes)
        return (each(jnp.subtract, parameters, steps), first, second, count), None

    def train(parameters, inputs, targets, epochs):
        size = rule.batch_size(len(inputs))
        whole = len(inputs) // size * size
        batches = [each[:whole].reshape(-1, size, each.shape[1]) for each in (inputs, targets)]

        def epoch(_, state):
            state = jax.lax.scan(update, state, batches)[0]
            return update(state, (inputs[whole:], targets[whole:]))[0] if whole < len(inputs) else state

        zeros = jax.tree.map(jnp.zeros_like, parameters)
        second = jax.tree.map(lambda zero: zero + getattr(rule, "first_step", 0), zeros)
        return jax.lax.fori_loop(0, epochs, epoch, (parameters, zeros, second, jnp.float32(0)))[0]

    squash = jax.nn.softmax if isinstance(rule, Adam) else jax.nn.sigmoid
    return jax.jit(train), jax.jit(lambda parameters, rows: squash(nets(parameters, rows)))


@cache
def _elman(rule):
    import jax
    import jax.numpy as jnp

    def respond(parameters, context, row):
        (w1, b1), (w2, b2) = parameters
        hidden = jax.nn.sigmoid(jnp.concatenate([row, context]) @ w1 + b1)
        return hidden, jax.nn.sigmoid(hidden @ w2 + b2)

    def loss(parameters, context, row, target):
        hidden, output = respond(parameters, context, row)
        return ((output - target) ** 2).sum() / 2, hidden

    def update(state, pattern):
        slopes, hidden = jax.grad(loss, has_aux=True)(*state, *pattern)
        return (jax.tree.map(lambda w, g: w - rule.rate * g, state[0], slopes), hidden), None

    def blank(parameters):
        return jnp.zeros_like(parameters[0][1])

    def train(parameters, inputs, targets, epochs):
        def epoch(_, parameters):
            return jax.lax.scan(update, (parameters, blank(parameters)), (inputs, targets))[0][0]

        return jax.lax.fori_loop(0, epochs, epoch, parameters)

    def predict(parameters, rows):
        return jax.lax.scan(lambda context, row: respond(parameters, context, row), blank(parameters), rows)[1]

    return jax.jit(train), jax.jit(predict)


def _entrants(compiled):
    def attempt(job, stopwatch, precision, threads):
        import jax

        train, predict = compiled(job.rule)
        parameters, (inputs, targets) = jax.block_until_ready(
            jax.device_put([job.layers(precision), job.rows(precision)])
        )
        with stopwatch:
            parameters = jax.block_until_ready(train(parameters, inputs, targets, job.repeats))
        return job.squared_error(jax.device_get(predict(parameters, inputs)))

    return variants("JAX", attempt, ["float32"], threads=[2])


TRAIN, ELMAN = _entrants(_layered), _entrants(_elman)
