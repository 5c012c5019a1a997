// Six synthetic people in two teams, from C++: handles in unique_ptr, statuses as exceptions.
//
//     c++ -std=c++17 groups.cpp $(pkg-config --cflags --libs anticlust)
#include <anticlust.h>

#include <iostream>
#include <memory>
#include <stdexcept>
#include <vector>

namespace
{

template <typename T> using Handle = std::unique_ptr<T, void (*)(T *)>;

class Context
{
  public:
    Context() : context(anticlust_context_new(), anticlust_context_free)
    {
        if (!context)
            throw std::bad_alloc();
    }

    template <typename Function, typename... Arguments>
    void call(Function function, Arguments... arguments)
    {
        if (function(context.get(), arguments...) != ANTICLUST_OK)
            throw std::runtime_error(anticlust_message(context.get()));
    }

    // For the functions whose last parameter receives a new handle.
    template <typename T, typename Function, typename... Arguments>
    Handle<T> make(void (*release)(T *), Function function, Arguments... arguments)
    {
        T *made = nullptr;
        call(function, arguments..., &made);
        return {made, release};
    }

  private:
    Handle<anticlust_context> context;
};

void print_teams(int32_t teams)
{
    const std::vector<const char *> names{"Ada", "Ben", "Cy", "Di", "Eve", "Flo"};
    const std::vector<double> age_and_grade{23, 3.9, 41, 2.5, 25, 3.7, 39, 2.8, 31, 3.1, 33, 3.3};
    const std::vector<int32_t> rivals{0, 1};
    const auto people = static_cast<int32_t>(names.size());

    Context context;
    auto distance = context.make(anticlust_distance_free, anticlust_distance_from_array, people, 2,
                                 age_and_grade.data());
    auto problem = context.make(anticlust_problem_free, anticlust_problem_new, distance.get());
    context.call(anticlust_problem_set_groups, problem.get(), teams);
    context.call(anticlust_problem_add_rule, problem.get(), ANTICLUST_APART, "rivals", 2,
                 rivals.data());
    auto result = context.make(anticlust_result_free, anticlust_solve, problem.get());
    if (anticlust_result_points(result.get()) == 0)
        throw std::runtime_error("no teams keep the rules");

    const int32_t *labels =
        anticlust_result_labels(result.get(), anticlust_result_knee(result.get()));
    for (int32_t team = 0; team < teams; team++) {
        std::cout << "team " << team + 1 << ':';
        for (int32_t person = 0; person < people; person++)
            if (labels[person] == team)
                std::cout << ' ' << names[person];
        std::cout << '\n';
    }
}

} // namespace

int main()
{
    // Seven teams are too many, which shows how an error arrives.
    for (int32_t teams : {2, 7}) {
        try {
            print_teams(teams);
        } catch (const std::exception &error) {
            std::cout << "refused: " << error.what() << '\n';
        }
    }
}
