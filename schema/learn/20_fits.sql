-- One row per candidate and fit, with its five unknowns by least squares. Fits 0 to 11
-- each leave out a twelfth of the sessions, and fits 12 and 13 take them all.
create or replace temp table _price_fits as
with recursive fits as (
    select distinct candidate, fit from _price_samples, range(14) as numbers(fit)
),

-- Regularisation: four equations of tiny weight pull any rate that the sessions leave open
-- to its usual ratio. Fit 13 assumes other ratios for reads and output, so if it agrees
-- with fit 12, the sessions alone determine them.
equations as (
    select candidate, fit, equation from fits join _price_samples using (candidate) where recency % 12 <> fit
    union all
    select candidate, fit, [1e-6 * term for term in equation]
    from (
        select *, unnest([
            [-1, 1, 0, 0, 0, 0], [-1, 0, 1, 0, 0, 0],
            [if(fit = 13, -0.5, -1), 0, 0, 1, 0, 0], [if(fit = 13, -2, -1), 0, 0, 0, 1, 0]
        ]::double[][]) as equation
        from fits
    )
),

-- The normal equations, as the rows of an augmented matrix.
normal_rows as (
    select candidate, fit, i, list(product order by j) as terms
    from (
        select candidate, fit, i, j, fsum(equation[i] * equation[j]) as product
        from equations, range(1, 6) as rows(i), range(1, 7) as terms(j)
        group by all
    )
    group by candidate, fit, i
),

-- Gauss-Jordan elimination, a column at each step.
eliminated as (
    select candidate, fit, list(terms order by i) as matrix, 1 as k from normal_rows group by candidate, fit
    union all
    select
        candidate, fit,
        [
            [(if(i = k, 0, matrix[i][j]) - if(i = k, -1, matrix[i][k]) * matrix[k][j] / nullif(matrix[k][k], 0)) for j in range(1, 7)]
            for i in range(1, 6)
        ],
        k + 1
    from eliminated
    where k <= 5
)

select candidate, fit, [coalesce(terms[6], 0) for terms in matrix] as unknowns
from eliminated
where k = 6;
