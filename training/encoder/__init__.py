"""Fine-tunes the sentence encoder and exports it for ONNX Runtime."""
