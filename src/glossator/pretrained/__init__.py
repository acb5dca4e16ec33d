"""Pretrained models that run on a CPU: a sentence encoder, and a masked language model."""

import os

# Each library reads its switch once, as it is imported, which happens only within this package. ONNX Runtime would
# otherwise write a device id and call its maker's server, whatever `disable_telemetry_events` says afterwards.
os.environ["ORT_DISABLE_TELEMETRY"] = "1"
os.environ["HF_HUB_DISABLE_TELEMETRY"] = "1"
