# A task for lm-evaluation-harness, written by logictool export.
task: NAME
dataset_path: json
custom_dataset: !function task.load
test_split: test
output_type: generate_until
doc_to_text: prompt
doc_to_target: target
generation_kwargs:
  until: []
  do_sample: false
  max_gen_toks: 2048
process_results: !function task.score
metric_list:
  - metric: acc
    aggregation: mean
    higher_is_better: true
  - metric: answered
    aggregation: mean
    higher_is_better: true
metadata:
  version: 1
