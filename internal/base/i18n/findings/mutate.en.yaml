mutate.replaced: "{old} becomes {new}"
mutate.dropped: "{statement:%.60s} is dropped"
