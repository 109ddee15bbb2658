#include "kernel/algebra/form_cache.hpp"

#include <algorithm>
#include <utility>

#include "base/support/work.hpp"
#include "kernel/algebra/polynomial.hpp"
#include "kernel/tuning.hpp"

namespace boltzcheck {
namespace {

std::size_t bytes_of(const Form& form) {
    std::size_t bytes = 400 + sizeof(Power) * (form.monomial.size() + form.factors.size());
    for (const Factor& factor : form.factors) {
        if (factor.base.use_count() == 1)
            bytes += 100 * factor.base->size() + sizeof(Power) * factor.base->variables().size();
    }
    return bytes;
}

}  // namespace

const Form* FormCache::shared(FormPtr& form) {
    if (addresses_.contains(form.get())) return form.get();
    charge(20);
    const auto [kept, is_new] = forms_.insert(form);
    if (is_new) {
        addresses_.insert(form.get());
        bytes_ += bytes_of(*form);
    }
    form = *kept;
    return form.get();
}

FormPtr FormCache::result(Key key, const std::function<Form()>& compute) {
    charge(4 + key.operands.size());
    std::ranges::sort(key.operands, std::less());
    if (const auto known = results_.find(key); known != results_.end()) return known->second;
    FormPtr form = make_held<Form>(compute());
    shared(form);
    bytes_ += 150 + sizeof(void*) * key.operands.size();
    results_.emplace(std::move(key), form);
    if (bytes_ > tuning::most_cached_bytes) {
        results_.clear();
        addresses_.clear();
        forms_.clear();
        bytes_ = 0;
    }
    return form;
}

}  // namespace boltzcheck
